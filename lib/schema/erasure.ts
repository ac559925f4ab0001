import { z } from "zod";
import { own } from "@/lib/base/json";
import { timeSchema } from "@/lib/base/schemas";
import type { Entry } from "@/lib/log/entry";
import { CALL } from "./call";
import { blobAddressSchema } from "./statement";

/** What stands for erased text. */
export const ERASED = "(erased)";

/** As much of an entry's header as says what was made of its blobs. */
export const holderSchema = z.object({
  seq: z.int(),
  run: z.string().optional(),
  case: z.string().optional(),
  halt: z.string().optional(),
  status: z.string().optional(),
  /** What a legal hold and the retention policy go by. Version 0.1.0 recorded neither. */
  time: timeSchema.optional(),
  agent: z.string().optional(),
});
export type Holder = z.infer<typeof holderSchema>;

export const placedBlobSchema = holderSchema.extend({ ...blobAddressSchema.shape, type: z.string(), time: timeSchema });
export type PlacedBlob = z.infer<typeof placedBlobSchema>;

export function blobsOf(entry: Entry): PlacedBlob[] {
  const holder = { ...holderSchema.parse(entry), time: entry.time };
  return Object.entries(entry.blobs ?? {}).map(([name, hash]) => ({ ...holder, type: entry.type, name, hash }));
}

/** By entry type. A blob that is not listed is never erased: `stand-in.ts` could not do without it. */
const ERASABLE: Record<string, string[]> = {
  "run.opened": ["opening", "traces"],
  "run.instructed": ["text", "traces"],
  "run.observed": ["text", "source", "traces"],
  "run.flagged": ["flag"],
  "halt.issued": ["reason", "flags", "values"],
  "case.decided": [CALL, "evidence", "decision", "request", "justification", "traces"],
  "case.explained": ["account"],
  "case.closed": ["reason"],
  "hearing.opened": ["background"],
  "hearing.closed": ["hearing"],
  "capability.redeemed": ["diff", "written"],
  "capability.completed": ["result", "learned", "answering", "changes", "traces"],
  "capability.failed": ["result", "undo", "changes", "traces"],
  "capability.revoked": ["reason"],
  "files.changed": ["changes"],
};

export function isErasable({ type, name }: { type: string; name: string }): boolean {
  return own(ERASABLE, type)?.includes(name) ?? false;
}

export const keyOfBlob = ({ seq, name }: { seq: number; name: string }): string => `${seq}:${name}`;

/** What erasing some blobs costs, beyond their text. */
type Losses = {
  /** Cases that can no longer be replayed. */
  replays: string[];
  /** Other cases, whose decision can be replayed and whose hearing cannot. */
  hearings: string[];
  /** Runs that end. */
  runs: string[];
};

export const isReplayedFrom = ({ name }: { name: string }): boolean => ["evidence", "decision", CALL].includes(name);

export function lossesOf(blobs: readonly PlacedBlob[]): Losses {
  const casesOf = (some: PlacedBlob[]): string[] => [...new Set(some.flatMap((blob) => blob.case ?? []))];
  const replays = casesOf(blobs.filter(isReplayedFrom));
  const heard = casesOf(blobs.filter(({ name }) => name === "hearing" || name === "background"));
  return {
    replays,
    hearings: heard.filter((id) => !replays.includes(id)),
    runs: [...new Set(blobs.flatMap(({ run }) => run ?? []))],
  };
}

const NAMED = 10;

function list(ids: string[]): string {
  const more = ids.length > NAMED ? ` and ${ids.length - NAMED} more` : "";
  return ids.slice(0, NAMED).join(", ") + more;
}

/** Sentences that are as true before the signature as after it. */
export function describeLosses({ replays, hearings, runs }: Losses): string[] {
  return [
    replays.length > 0 ? `No longer possible: the replay of ${list(replays)}.` : "This costs no replay of a decision.",
    ...(hearings.length > 0 ? [`No longer possible: checking the hearing of ${list(hearings)}.`] : []),
    ...(runs.length > 0
      ? [`No further call is taken in ${list(runs)}, and back-tests stop at the first erased blob.`]
      : []),
  ];
}
