import { isJsonObject } from "@/lib/encoding/json";
import { agents } from "@/lib/state/records";
import type { StateReader } from "@/lib/state/state";
import type { Verified } from "./conduct";
import { requireAgreement, type SealedRun } from "./decisions";
import { headerOf, type Header } from "./headers";
import { Fault } from "./report";

type Run = { role: string; agent: string; untrusted: boolean; cwd?: unknown };

export function requireAgent(state: StateReader, id: string, role: string): { untrusted: boolean } {
  const agent = agents.get(state, id);
  if (agent?.role !== role) throw new Fault("procedure", `Nobody created the agent key ${id} for the role ${role}.`);
  if (agent.revoked) throw new Fault("procedure", `The agent key ${id} had been revoked.`);
  return agent;
}

/** Whose each run is. A run never ends, so this is kept for all of them. */
export class Runs {
  private readonly opened = new Map<string, Run>();

  constructor(private readonly state: StateReader) {}

  open({ entry, blobs: { opening } }: Verified): void {
    const { run, role, agent, via } = headerOf("run.opened", entry);
    if (this.opened.has(run)) throw new Fault("procedure", "The run is opened twice.");
    const untrusted = requireAgent(this.state, agent, role).untrusted && via !== "hosted";
    this.opened.set(run, { role, agent, untrusted, cwd: isJsonObject(opening) ? opening.cwd : undefined });
  }

  /** The agent key behind a case. Only after a skipped stretch may its run be unknown. */
  agentOf(header: Header<"case.decided">, sealed: SealedRun | undefined, hasSkipped: boolean): string | undefined {
    const run = this.opened.get(header.run);
    if (!run && !hasSkipped) throw new Fault("procedure", "The case is in a run that was never opened.");
    if (run) {
      requireAgreement("The case and the opening of its run", {
        role: header.role === run.role,
        "agent key": !sealed || (sealed.agent === run.agent && sealed.untrusted === run.untrusted),
        workspace: !sealed || run.cwd === undefined || sealed.cwd === run.cwd,
      });
    }
    return (run ?? sealed)?.agent;
  }
}
