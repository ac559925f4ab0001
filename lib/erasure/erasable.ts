import { z } from "zod";
import { own } from "@/lib/encoding/json";
import type { Entry } from "@/lib/ledger/entry";
import { blobAddressSchema } from "@/lib/people/statement";

/** What stands for erased text. */
export const ERASED = "(erased)";

/** As much of an entry's header as says what was made of its blobs. */
export const holderSchema = z.object({
  seq: z.int(),
  run: z.string().optional(),
  case: z.string().optional(),
  halt: z.string().optional(),
  status: z.string().optional(),
});
export type Holder = z.infer<typeof holderSchema>;

export const placedBlobSchema = holderSchema.extend({ ...blobAddressSchema.shape, type: z.string() });
export type PlacedBlob = z.infer<typeof placedBlobSchema>;

export function blobsOf(entry: Entry): PlacedBlob[] {
  const holder = holderSchema.parse(entry);
  return Object.entries(entry.blobs ?? {}).map(([name, hash]) => ({ ...holder, type: entry.type, name, hash }));
}

/** By entry type. A blob that is not listed is never erased: `stand-in.ts` could not do without it. */
const ERASABLE: Record<string, string[]> = {
  "run.opened": ["opening"],
  "run.instructed": ["text"],
  "run.observed": ["text", "source"],
  "run.flagged": ["flag"],
  "halt.issued": ["reason", "flags"],
  "case.decided": ["evidence", "decision", "request", "justification"],
  "case.closed": ["reason"],
  "hearing.opened": ["background"],
  "hearing.closed": ["hearing"],
  "capability.redeemed": ["diff", "written"],
  "capability.completed": ["result", "learned"],
  "capability.failed": ["result", "undo"],
  "capability.revoked": ["reason"],
};

export function isErasable({ type, name }: { type: string; name: string }): boolean {
  return own(ERASABLE, type)?.includes(name) ?? false;
}

export const keyOfBlob = ({ seq, name }: { seq: number; name: string }): string => `${seq}:${name}`;
