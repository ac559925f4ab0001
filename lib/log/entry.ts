import { z } from "zod";
import { randomHex } from "@/lib/base/bytes";
import { hashJson, sha256 } from "@/lib/base/hash";
import { canonical } from "@/lib/base/json";
import { hashSchema, timeSchema } from "@/lib/base/schemas";
import { leafHash } from "./merkle";

/** Format 2 added the call that is one entry, which a reader of format 1 would take for one that never ran. */
export const ENTRY_FORMAT = 2;

/** An entry as any reader may rely on it. `event.ts` lists what each type adds. */
export const entrySchema = z.looseObject({
  v: z.literal([1, ENTRY_FORMAT]),
  /** Its place in the chain and the tree, from 0. */
  seq: z.int().min(0),
  time: timeSchema,
  type: z.string(),
  /** The hash of the entry before it; null on the first. */
  prev: hashSchema.nullable(),
  /** The `seq` of the last governance entry before it; null on the first. */
  govPrev: z.int().min(0).nullable(),
  run: z.string().optional(),
  /** The hash of its run's previous entry; null on the run's first. */
  runPrev: hashSchema.nullable().optional(),
  case: z.string().optional(),
  /** The person who did this. */
  by: z.string().optional(),
  role: z.string().optional(),
  tool: z.string().optional(),
  status: z.string().optional(),
  blobs: z.record(z.string(), hashSchema).optional(),
});
export type Entry = z.infer<typeof entrySchema>;

/** One hash serves as the chain's link and as the tree's leaf. */
export function hashEntry(entry: Entry): string {
  return leafHash(canonical(entry));
}

/** What bears on every run, and so travels in every bundle. A clearance by waiver spends uses that runs share. */
function isGovernance({ run, type, waivers }: Entry): boolean {
  return run === undefined || type === "halt.issued" || (type === "case.cleared" && waivers !== undefined);
}

/** The `govPrev` of the entry that follows this one. */
export const governanceAfter = (entry: Entry): number | null => (isGovernance(entry) ? entry.seq : entry.govPrev);

/** Free text, kept beside the chain. The salt stops anyone from guessing an erased blob from its hash. */
export type Blob<T = unknown> = { salt: string; value: T };

export function makeBlob<T>(value: T): Blob<T> {
  return { salt: randomHex(16), value };
}

/** `stored` is its text as a store keeps it, where that has been worked out too. */
export type ReadyBlob = { value: unknown; text: string; hash: string; stored?: string };

export function readyBlob(value: unknown): ReadyBlob {
  const text = canonical(makeBlob(value));
  return { value, text, hash: sha256(text) };
}

export function hashBlob(blob: Blob): string {
  return hashJson(blob);
}
