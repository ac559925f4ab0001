import { Refusal } from "@/lib/base/errors";
import { sha256 } from "@/lib/base/hash";
import { isAbsolute, resolvePath } from "@/lib/base/path";
import { recordInstruction, recordObservation, recordOpening } from "@/lib/gate/steps";
import type { Via } from "@/lib/schema/action";
import { namedRuns, runs, type AgentRecord, type RunRecord } from "@/lib/schema/records/runs";
import type { Context } from "../context";
import { newId } from "../ids";
import { findRun, requireAgent } from "../lookup";
import { writeReading } from "./reading";

type RunRequest = { instruction: string; cwd?: string; roots?: string[]; name?: string; via: Via };

export function folderOf(path: string): string {
  if (!isAbsolute(path))
    throw new Refusal("bad_request", `A workspace must be an absolute path, and "${path}" is not.`);
  return resolvePath(path, null);
}

export function openRun(context: Context, caller: AgentRecord, sent: RunRequest): Promise<RunRecord> {
  const id = newId("run");
  const told = { kind: "instruction", said: sent, untrusted: caller.untrusted } as const;
  return writeReading(context, undefined, told, (tx, { value: request, found, traces }) => {
    const name = request.name === undefined ? undefined : sha256(request.name);
    const asked = {
      cwd: request.cwd === undefined ? null : folderOf(request.cwd),
      roots: (request.roots ?? []).map(folderOf),
    };
    const agent = requireAgent(tx, caller.id);
    const earlier = name === undefined ? undefined : namedRuns.get(tx, `${agent.id}:${name}`);
    if (earlier !== undefined) return runs.require(tx, earlier);

    // An untrusted key that was given no workspace is fixed to the first one that it names.
    const fixed = agent.workspace ?? (agent.untrusted ? asked.cwd : null);
    const workspace = fixed !== null || agent.untrusted ? { cwd: fixed && folderOf(fixed), roots: [] } : asked;
    const opening = { ...workspace, instruction: request.instruction };
    const blobs = { opening, traces };
    const opened = { run: id, role: agent.role, agent: agent.id, via: request.via, name, blobs };
    return recordOpening(tx, opened, found);
  });
}

export function instruct(context: Context, caller: AgentRecord, id: string, instruction: string): Promise<void> {
  const told = { kind: "instruction", said: instruction, untrusted: caller.untrusted } as const;
  return writeReading(context, id, told, (tx, { value, found, traces }) => {
    recordInstruction(tx, findRun(tx, id, requireAgent(tx, caller.id)), value, found, traces);
  });
}

export function observe(
  context: Context,
  caller: AgentRecord,
  id: string,
  sent: { text: string; source: string },
): Promise<void> {
  const read = { text: sent.text, source: sent.source.trim() ? sent.source : "an unnamed source" };
  return writeReading(context, id, { kind: "content", read }, (tx, { value, found, traces }) => {
    requireAgent(tx, caller.id);
    recordObservation(tx, findRun(tx, id, caller), { ...value, traces }, found);
  });
}
