import { z } from "zod";
import { hashSchema, jsonSchema, timeSchema } from "@/lib/base/schemas";
import { entrySchema } from "@/lib/log/entry";

export const instanceView = z.object({
  /** The name that statements and checkpoints carry. */
  ledger: z.string(),
  now: timeSchema,
  publicUrl: z.string(),
  needsSetup: z.boolean(),
  /** The provider of single sign-on. */
  issuer: z.string().nullable(),
  /** The shipped packs of which a newer version waits for a signature. */
  newerPacks: z.array(z.string()),
});

export const entryView = z.object({ hash: hashSchema, entry: entrySchema });
export type EntryView = z.infer<typeof entryView>;

export const blobOf = <T extends z.ZodType>(value: T): z.ZodObject<{ salt: z.ZodString; value: T }> =>
  z.object({ salt: z.string(), value });

export const entryDetailView = entryView.extend({
  /** By the names under `entry.blobs`. */
  blobs: z.record(z.string(), blobOf(jsonSchema)),
  /** The names of those that were erased. */
  erased: z.array(z.string()),
  /** The entry's Merkle path to the root of this checkpoint. */
  proof: z.array(hashSchema),
  checkpoint: z.string(),
});
export type EntryDetailView = z.infer<typeof entryDetailView>;

export const checkpointView = z.object({ size: z.int(), root: hashSchema, time: timeSchema, note: z.string() });
export type CheckpointView = z.infer<typeof checkpointView>;
