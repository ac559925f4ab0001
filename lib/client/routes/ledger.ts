import { z } from "zod";
import { hashSchema, idSchema, jsonObjectSchema, nameSchema } from "@/lib/base/schemas";
import { checkpointView, entryDetailView, entryView, instanceView } from "../views/ledger";
import { done, page, type Route } from "./route";

const size = z.coerce.number<number>().int().min(1);
const instant = z.iso.datetime({ offset: true });

// Strict, since a misspelt filter would otherwise hand over the whole ledger.
const exportQuery = z.strictObject({
  run: idSchema.optional(),
  case: idSchema.optional(),
  from: instant.optional(),
  to: instant.optional(),
  role: nameSchema.optional(),
  tool: nameSchema.optional(),
  destructive: z.literal("true").optional(),
  /** The size of a kept checkpoint, which the bundle must be able to show that it extends. */
  since: size.optional(),
});
export type ExportQuery = z.infer<typeof exportQuery>;

export const ledgerRoutes = {
  health: {
    method: "GET",
    path: "/api/health",
    summary: "200 while the database takes writes",
    access: "public",
    answer: done,
  },
  getInstance: {
    method: "GET",
    path: "/api/v1/instance",
    summary: "This deployment's name, address and clock",
    access: "public",
    answer: instanceView,
  },
  getOpenApi: {
    method: "GET",
    path: "/api/v1/openapi.json",
    summary: "The OpenAPI document",
    access: "public",
    answer: jsonObjectSchema,
  },
  getKeys: {
    method: "GET",
    path: "/api/v1/keys",
    summary: "The JWKS that verifies capabilities, and the verifier key of checkpoints",
    access: "public",
    answer: z.object({
      keys: z.array(jsonObjectSchema),
      vkey: z.string(),
      /** The keys before `vkey`, oldest first, each with its signature over the next. */
      retired: z.array(z.object({ vkey: z.string(), handover: z.string() })),
    }),
  },
  prepareServerKey: {
    method: "POST",
    path: "/api/v1/keys",
    summary: "Make the server's next key, or name the one that is waiting. A motion puts it to use.",
    access: "govern",
    sight: "whole",
    answer: z.object({ vkey: z.string(), file: z.string().nullable() }),
  },
  getCheckpoint: {
    method: "GET",
    path: "/api/v1/checkpoint",
    summary: "A signed note of the ledger's present size and root",
    access: "public",
    media: "text/plain",
  },
  listCheckpoints: {
    method: "GET",
    path: "/api/v1/checkpoints",
    summary: "Checkpoints, newest first",
    access: "read",
    sight: "common",
    query: z.object(page),
    answer: z.object({ checkpoints: z.array(checkpointView), next: z.string().nullable() }),
  },
  getConsistency: {
    method: "GET",
    path: "/api/v1/consistency",
    summary: "The RFC 6962 proof that the ledger at one size extends itself at an earlier one",
    access: "read",
    sight: "common",
    query: z.object({ from: size, to: size }),
    answer: z.object({ proof: z.array(hashSchema) }),
  },
  listEntries: {
    method: "GET",
    path: "/api/v1/entries",
    summary: "Entries, newest first. A cursor is the sequence number to stay below.",
    access: "read",
    sight: "filtered",
    query: z.object({
      ...page,
      run: idSchema.optional(),
      case: idSchema.optional(),
      type: z
        .string()
        .regex(/^[a-z.-]{1,40}$/, "Not a type of entry")
        .optional(),
      hash: z
        .string()
        .regex(/^[0-9a-f]{8,64}$/, "Give the first 8 to 64 hex digits of a hash")
        .optional(),
    }),
    answer: z.object({ entries: z.array(entryView), next: z.string().nullable(), size: z.int() }),
  },
  getEntry: {
    method: "GET",
    path: "/api/v1/entries/:id",
    summary: "An entry by its sequence number, with its blobs and its inclusion proof",
    access: "read",
    sight: "whole",
    answer: entryDetailView,
  },
  exportBundle: {
    method: "GET",
    path: "/api/v1/export",
    summary: "An evidence bundle: the whole ledger, a period, a run or a case",
    access: "read",
    sight: "whole",
    query: exportQuery,
    media: "application/jsonl",
  },
  getDecisionsLog: {
    method: "GET",
    path: "/api/v1/decisions.csv",
    summary: "Every verdict, halt and retraction, oldest first, as an agentteams decisions log",
    access: "read",
    sight: "whole",
    media: "text/csv",
  },
  watch: {
    method: "GET",
    path: "/api/v1/events",
    summary: 'Server-sent events: `{"size": N}` at once, and whenever the ledger has grown',
    access: "read",
    sight: "filtered",
    media: "text/event-stream",
  },
} as const satisfies Record<string, Route>;
