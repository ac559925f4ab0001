import { z } from "zod";
import { jsonObjectSchema, reasonSchema } from "@/lib/base/schemas";
import { testSchema } from "@/lib/policy/test-schema";
import { wholeScopeSchema } from "@/lib/schema/halt";
import { caseStatementSchema, signatureSchema } from "@/lib/schema/statement";
import { caseFileView, caseSummaryView, lossView, trialView } from "../views/cases";
import { haltView } from "../views/governance";
import { done, page, type Route } from "./route";

export const caseRoutes = {
  listHolds: {
    method: "GET",
    path: "/api/v1/holds",
    summary: "Held cases, ten of each key at a time, the soonest to expire first",
    access: "read",
    sight: "filtered",
    query: z.object({
      ...page,
      mine: z.literal("true").optional().describe("Only those that wait for the caller, and their own agents'"),
    }),
    answer: z.object({ cases: z.array(caseSummaryView), next: z.string().nullable(), total: z.int() }),
  },
  listLosses: {
    method: "GET",
    path: "/api/v1/losses",
    summary: "Cases that removed or replaced unsaved work, until they are undone or dismissed or their copies expire",
    access: "read",
    sight: "filtered",
    query: z.object({ limit: z.coerce.number<number>().int().min(1).max(100).default(10) }),
    answer: z.object({ losses: z.array(lossView), more: z.boolean() }),
  },
  dismissLoss: {
    method: "POST",
    path: "/api/v1/cases/:id/dismissal",
    summary: "Take a case's losses out of the inbox, and leave the files as they are",
    access: "approve",
    sight: "case",
    answer: done,
  },
  getCaseFile: {
    method: "GET",
    path: "/api/v1/cases/:id/file",
    summary: "A case with its recorded evidence, decision, receipt and entries. A 410 once its evidence is erased.",
    access: "read",
    sight: "case",
    answer: caseFileView,
  },
  getCaseTest: {
    method: "GET",
    path: "/api/v1/cases/:id/test",
    summary: "A test for a pack in force that gives this case's verdict, with as little of its run as that takes",
    access: "read",
    sight: "case",
    answer: z.object({ pack: z.string(), test: testSchema, reproduces: z.boolean() }),
  },
  signCase: {
    method: "POST",
    path: "/api/v1/cases/:id/signatures",
    summary: "Approve or reject a held case",
    access: "approve",
    sight: "case",
    body: z.strictObject({ statement: caseStatementSchema, signature: signatureSchema }),
    answer: caseSummaryView,
  },
  tryCorrection: {
    method: "POST",
    path: "/api/v1/cases/:id/trial",
    summary: "Judge a held case's action with some arguments changed, and record nothing",
    access: "approve",
    sight: "case",
    body: z.strictObject({ changes: jsonObjectSchema }),
    answer: trialView,
  },
  correctCase: {
    method: "POST",
    path: "/api/v1/cases/:id/correction",
    summary: "Reject a held case in favour of changed arguments. Answers with their new case, which is held.",
    access: "approve",
    sight: "case",
    body: z.strictObject({
      statement: caseStatementSchema,
      signature: signatureSchema,
      changes: jsonObjectSchema,
      /** Of the statement's `correction`. */
      salt: z.string().regex(/^[\da-f]{32}$/),
    }),
    answer: caseSummaryView,
  },
  revokeCapability: {
    method: "POST",
    path: "/api/v1/cases/:id/revocation",
    summary: "Revoke a case's unspent capability, or its approval if the agent has not collected it",
    access: "halt",
    sight: "case",
    body: z.strictObject({ reason: reasonSchema }),
    answer: caseSummaryView,
  },
  listHalts: {
    method: "GET",
    path: "/api/v1/halts",
    summary: "Standing halts, newest first; with `retracted=true`, the retracted ones too",
    access: "read",
    sight: "filtered",
    query: z.object({ retracted: z.enum(["true", "false"]).optional() }),
    answer: z.object({ halts: z.array(haltView) }),
  },
  halt: {
    method: "POST",
    path: "/api/v1/halts",
    summary: "Stop everything in a scope. Stopping needs no signature; retracting does.",
    access: "halt",
    sight: "filtered",
    body: z.strictObject({ scope: wholeScopeSchema, reason: reasonSchema }),
    answer: haltView,
  },
  startDemo: {
    method: "POST",
    path: "/api/v1/demo",
    summary: "Start the scripted demo agent on a scratch folder. Answers once its three cases exist.",
    access: "approve",
    sight: "whole",
    answer: z.object({ run: z.string(), folder: z.string(), held: z.string() }),
  },
} as const satisfies Record<string, Route>;
