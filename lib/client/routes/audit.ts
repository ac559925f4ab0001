import { z } from "zod";
import { MAX_ERASED_BLOBS } from "@/lib/base/limits";
import { hashSchema, idSchema, nameSchema, timeSchema } from "@/lib/base/schemas";
import { placedBlobSchema } from "@/lib/schema/erasure";
import { noteStatementSchema, signatureSchema } from "@/lib/schema/statement";
import { caseSummaryView } from "../views/cases";
import { personRef } from "../views/people";
import type { Route } from "./route";

const noteView = z.object({ seq: z.int(), time: timeSchema, by: personRef, text: z.string() });
export type NoteView = z.infer<typeof noteView>;

const erasureView = z.object({
  seq: z.int(),
  time: timeSchema,
  reason: z.string(),
  by: z.array(personRef),
  blobs: z.array(placedBlobSchema),
});
export type ErasureView = z.infer<typeof erasureView>;

const blobChoice = z.object({ seq: z.int().min(0), name: nameSchema });
const erasureSubject = z.union([
  z.strictObject({ case: idSchema }),
  z.strictObject({ run: idSchema }),
  z.strictObject({ secrets: z.literal(true) }),
  z.strictObject({ blobs: z.array(blobChoice).min(1).max(MAX_ERASED_BLOBS) }),
]);
export type ErasureSubject = z.infer<typeof erasureSubject>;

const erasurePlan = z.object({
  /** What was asked for and can be erased. */
  blobs: z.array(placedBlobSchema),
  /** Other blobs that may quote those, and can be erased with them. */
  quoting: z.array(placedBlobSchema),
  /** Blobs of either kind that cannot be erased. */
  kept: z.array(placedBlobSchema.extend({ because: z.string() })),
  /** One motion cannot hold them all. Ask again once it is carried. */
  more: z.boolean(),
});
export type ErasurePlan = z.infer<typeof erasurePlan>;

export const auditRoutes = {
  getPackSources: {
    method: "GET",
    path: "/api/v1/constitutions/:id",
    summary: "The packs of a constitution, by its hash or as `current`",
    access: "read",
    sight: "common",
    answer: z.object({ hash: hashSchema, packs: z.array(z.object({ name: z.string(), source: z.string() })) }),
  },
  listNotes: {
    method: "GET",
    path: "/api/v1/cases/:id/notes",
    summary: "A case's notes, oldest first",
    access: "read",
    sight: "case",
    answer: z.object({ notes: z.array(noteView) }),
  },
  signNote: {
    method: "POST",
    path: "/api/v1/cases/:id/notes",
    summary: "Add a signed note to a case",
    access: "read",
    sight: "case",
    body: z.strictObject({ statement: noteStatementSchema, signature: signatureSchema }),
    answer: noteView,
  },
  listErasures: {
    method: "GET",
    path: "/api/v1/cases/:id/erasures",
    summary: "What is left of a case, and which of its blobs were erased, by whom and why",
    access: "read",
    sight: "case",
    answer: z.object({ case: caseSummaryView, erasures: z.array(erasureView) }),
  },
  previewErasure: {
    method: "POST",
    path: "/api/v1/erasures/preview",
    summary:
      "The blobs that erasing a case, a run, named blobs or stored secrets would take, and those that may quote them",
    access: "govern",
    sight: "whole",
    body: erasureSubject,
    answer: erasurePlan,
  },
} as const satisfies Record<string, Route>;
