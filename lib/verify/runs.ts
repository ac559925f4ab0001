import { ownerOf } from "@/lib/authority/routing";
import { isJsonObject } from "@/lib/base/json";
import type { StateReader } from "@/lib/base/state";
import { agents } from "@/lib/schema/records/runs";
import { requireAgreement, type RecordedRun } from "./decisions";
import { headerOf, type Header } from "./headers";
import { RecentRuns } from "./recent-runs";
import { Fault, type Verified } from "./report";
import type { Tally } from "./tally";

type Run = { role: string; agent: string; untrusted: boolean; cwd?: unknown };

export function requireAgent(state: StateReader, id: string, role: string): { untrusted: boolean } {
  const agent = agents.get(state, id);
  if (agent?.role !== role) throw new Fault("procedure", `Nobody created the agent key ${id} for the role ${role}.`);
  if (agent.revoked) throw new Fault("procedure", `The agent key ${id} had been revoked.`);
  return agent;
}

/** People may still rule on a case while its agent's owner has lapsed. The agent itself can start nothing. */
export function requireOwner(state: StateReader, agent: string): void {
  if (ownerOf(state, agent)?.lapsed) throw new Fault("procedure", `The owner of the agent key ${agent} had lapsed.`);
}

/** Whose each run is. A run never ends, so one that has long been idle is forgotten. */
export class Runs {
  private readonly opened = new RecentRuns<Run>();

  constructor(
    private readonly state: StateReader,
    private readonly tally: Tally,
  ) {}

  open({ entry, blobs: { opening } }: Verified): void {
    const { run, role, agent, via } = headerOf("run.opened", entry);
    if (this.opened.get(run)) throw new Fault("procedure", "The run is opened twice.");
    const untrusted = requireAgent(this.state, agent, role).untrusted && via !== "hosted";
    requireOwner(this.state, agent);
    this.opened.set(run, { role, agent, untrusted, cwd: isJsonObject(opening) ? opening.cwd : undefined });
  }

  /** The agent key that opened a run, while that is remembered. */
  openerOf(run: string): string | undefined {
    return this.opened.get(run)?.agent;
  }

  /** The agent key behind a case. Where its run is unknown, the evidence is taken at its word. */
  agentOf(
    header: Header<"case.decided">,
    recorded: RecordedRun | undefined,
    { hasSkipped, isSelected }: { hasSkipped: boolean; isSelected: boolean },
  ): string | undefined {
    const run = this.opened.get(header.run);
    if (run === null && !hasSkipped) throw new Fault("procedure", "The case is in a run that was never opened.");
    if (!run) this.tally.gaps(isSelected).openings++;
    else {
      this.opened.set(header.run, run);
      requireAgreement("The case and the opening of its run", {
        role: header.role === run.role,
        "agent key": !recorded || (recorded.agent === run.agent && recorded.untrusted === run.untrusted),
        workspace: !recorded || run.cwd === undefined || recorded.cwd === run.cwd,
      });
    }
    return (run ?? recorded)?.agent;
  }
}
