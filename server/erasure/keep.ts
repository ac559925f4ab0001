import { legalHoldOver } from "@/lib/authority/retention";
import { own } from "@/lib/base/json";
import type { StateReader } from "@/lib/base/state";
import type { Blob } from "@/lib/log/entry";
import { CALL, sharedBy } from "@/lib/schema/call";
import { sharedIn, type Diff, type WorldChange } from "@/lib/schema/change";
import type { Decision } from "@/lib/schema/decision";
import { isErasable, type PlacedBlob } from "@/lib/schema/erasure";
import type { CaseRequest } from "@/lib/schema/event";
import { cases, docket, insistedOn, openCases, reservations } from "@/lib/schema/records/cases";
import { halts } from "@/lib/schema/records/governance";
import type { LegalHoldRecord } from "@/lib/schema/records/retention";
import { agents, runs } from "@/lib/schema/records/runs";
import type { Database } from "../database/database";
import { readBlobs } from "../ithz/blobs";

// Erasing never loosens the gate. So whatever another run's decision could rest on is kept.

/** `isShared`: a shared world is rebuilt from it. A call can go all the same, since its erasure holds what is `kept`. */
export type Examined = PlacedBlob & { isShared?: boolean; kept?: Blob<WorldChange[]> };

const CHANGES_IN: Record<string, (value: never) => WorldChange[]> = {
  diff: ({ world }: Diff) => world,
  learned: (changes: WorldChange[]) => changes,
  undo: (changes: WorldChange[]) => changes,
};

/** Adds what only a blob's value can tell. Neither a header nor a blob changes, so this holds in a later command. */
export async function examine(database: Database, blobs: readonly PlacedBlob[]): Promise<Examined[]> {
  const examined: Examined[] = [];
  for (const blob of blobs) {
    const { seq, name } = blob;
    const changesIn = own(CHANGES_IN, name);
    const stored = changesIn || name === CALL ? (await readBlobs(database, seq, name))[name] : undefined;
    if (!stored) examined.push(blob);
    else if (changesIn) examined.push({ ...blob, isShared: sharedIn(changesIn(stored.value as never)).length > 0 });
    else {
      const { decision, request } = stored.value as { decision: Decision; request: CaseRequest };
      examined.push({ ...blob, kept: sharedBy(decision, request.salt) });
    }
  }
  return examined;
}

export const underLegalHold = ({ id }: LegalHoldRecord): string => `The legal hold ${id} stands over it.`;

export const agentBehind = (state: StateReader, { run, agent }: PlacedBlob): string | undefined =>
  run === undefined ? agent : runs.require(state, run).agent;

/** For each blob, why it cannot be erased now, if it cannot. */
export function reasonsToKeep(state: StateReader, blobs: readonly Examined[]): (string | undefined)[] {
  const open = new Map(openCases.all(state).map(({ run, id }) => [run, id]));
  cases.requireAll(state, [...new Set(blobs.flatMap((blob) => blob.case ?? []))]);
  return blobs.map((blob) => {
    const lasting = lastingReason(state, blob);
    if (lasting !== undefined) return lasting;
    const hold = legalHoldOver(state, { ...blob, agent: agentBehind(state, blob), first: blob.time, last: blob.time });
    if (hold) return underLegalHold(hold);
    if (blob.halt !== undefined && !halts.require(state, blob.halt).retracted)
      return `The halt ${blob.halt} stands on it. Retract the halt first.`;
    const id = open.get(blob.run ?? "");
    if (id !== undefined) return `Its run has an open case, ${id}. Let that end, or halt the run.`;
    if (blob.case === undefined) return undefined;
    if (cases.require(state, blob.case).due !== null) return `The case ${blob.case} still awaits its receipt.`;
    const isInCourt = docket.get(state, blob.case) ?? reservations.get(state, blob.case);
    return isInCourt && `The court is still hearing ${blob.case}.`;
  });
}

function lastingReason(state: StateReader, blob: Examined): string | undefined {
  const { name } = blob;
  if (name === "signed") return "A signed statement is never erased: it proves who allowed what.";
  if (name === "world" || blob.isShared) return "The shared world is rebuilt from it.";
  if (!isErasable(blob)) return "Packs, tool definitions, waivers and keys are rebuilt from such blobs.";
  const run = blob.run === undefined ? undefined : runs.require(state, blob.run);
  if (!run?.untrusted) return undefined;
  if (name === "opening" && agents.require(state, run.agent).fixedBy === run.id)
    return "It fixes the workspace of an untrusted key.";
  if (blob.case === undefined || !["evidence", "decision", "hearing"].includes(name)) return undefined;
  const { status, court } = cases.require(state, blob.case);
  if ((status === "rejected" && name === "decision") || (court && insistedOn.get(state, court.digestWithoutReason)))
    return "It keeps a refused action refused in every run of an untrusted key.";
  return undefined;
}
