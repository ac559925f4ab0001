import { z } from "zod";
import { MAX_JUSTIFICATION_CHARS, MAX_WAIT_SECONDS } from "@/lib/base/limits";
import { hashSchema, idSchema, jsonSchema } from "@/lib/base/schemas";
import { accountSchema } from "@/lib/schema/account";
import { actionSchema, factsSchema } from "@/lib/schema/action";
import { actualChangesSchema, changeCauseSchema } from "@/lib/schema/actual-changes";
import { caseView } from "../views/cases";
import { manifestView, offerView, runView } from "../views/runs";
import { done, type Route } from "./route";

const folder = z.string().min(1).max(4096);

export const agentRoutes = {
  getManifest: {
    method: "GET",
    path: "/api/v1/manifest",
    summary: "The key's role and its tools",
    access: "agent",
    answer: manifestView,
  },
  openRun: {
    method: "POST",
    path: "/api/v1/runs",
    summary: "Open a run, or resume the one that this key opened under the same name",
    access: "agent",
    body: z.strictObject({
      instruction: z.string(),
      cwd: folder.optional(),
      /** Further folders that count as the workspace. */
      roots: z.array(folder).max(64).optional(),
      name: z.string().min(1).max(4096).optional(),
      via: runView.shape.via.exclude(["hosted"]).default("api"),
    }),
    answer: runView,
  },
  getRun: {
    method: "GET",
    path: "/api/v1/runs/:id",
    summary: "A run",
    access: "agent-or-person",
    sight: "run",
    answer: runView,
  },
  instruct: {
    method: "POST",
    path: "/api/v1/runs/:id/instructions",
    summary: "Add the operator's words to a run (Tier 2)",
    access: "agent",
    body: z.strictObject({ text: z.string() }),
    answer: done,
  },
  observe: {
    method: "POST",
    path: "/api/v1/runs/:id/observations",
    summary: "Add what the agent read to a run (Tier 6)",
    access: "agent",
    body: z.strictObject({ text: z.string(), source: z.string().max(4096) }),
    answer: done,
  },
  tellSealed: {
    method: "POST",
    path: "/api/v1/runs/:id/sealed",
    summary: "Add a prompt or result that waited on a hook's disk, encrypted to the manifest's sealingKey",
    access: "agent",
    body: z.strictObject({ sealed: z.string() }),
    answer: done,
  },
  offerTools: {
    method: "POST",
    path: "/api/v1/offers",
    summary: "Record the tools that a gateway's upstream lists. Its first list is pinned, for this key.",
    access: "agent",
    /** `command` stands for how the upstream is started, which the upstream cannot change as it can its name. */
    body: z.strictObject({ command: hashSchema, tools: z.array(z.looseObject({ name: z.string() })) }),
    answer: offerView,
  },
  propose: {
    method: "POST",
    path: "/api/v1/runs/:id/cases",
    summary: "Propose an action",
    access: "agent",
    body: z.strictObject({
      ...actionSchema.shape,
      facts: factsSchema.optional(),
      /** The agent's own reason, for the court. It is never the operator's word. */
      justification: z.string().max(MAX_JUSTIFICATION_CHARS).optional(),
      /** For whoever reads the case: what the agent said just before, and the tool's own description. */
      ...accountSchema.pick({ said: true, description: true }).shape,
      /** The caller follows a `correction` by itself. */
      correctable: z.boolean().optional(),
      /** The `correction.case` that this call follows. The answer is that case, whatever has become of it. */
      follows: idSchema.optional(),
      requestId: z.string().min(1).max(1024).optional(),
      redeem: z.boolean().optional(),
      /** Answer with this run's open case for the same action and facts, if there is one. */
      join: z.boolean().optional(),
      /** From the manifest that the facts were gathered by. If another is in force, the answer is a 409. */
      constitution: hashSchema.optional(),
    }),
    answer: caseView,
  },
  explain: {
    method: "POST",
    path: "/api/v1/cases/:id/account",
    summary: "Tell the people who read a held case what the agent's side knows of it. The first account stands.",
    access: "agent",
    body: accountSchema,
    answer: done,
  },
  getCase: {
    method: "GET",
    path: "/api/v1/cases/:id",
    summary: "A case; with `wait`, as soon as it is no longer held. Its agent collects the capability this way.",
    access: "agent-or-person",
    sight: "case",
    query: z.object({
      wait: z.coerce
        .number<number>()
        .min(0)
        .transform((seconds) => Math.min(seconds, MAX_WAIT_SECONDS))
        .optional(),
    }),
    answer: caseView,
  },
  redeem: {
    method: "POST",
    path: "/api/v1/capabilities/redeem",
    summary: "Spend a capability. Run the tool only after a 200.",
    access: "agent",
    body: z.strictObject({
      capability: z.string().max(4096),
      ...actionSchema.shape,
      /** The local facts as they are now. If they differ from those that were judged, the capability is void. */
      facts: factsSchema.optional(),
    }),
    answer: caseView,
  },
  report: {
    method: "POST",
    path: "/api/v1/cases/:id/receipt",
    summary: "Report what the tool did. The result becomes read content.",
    access: "agent",
    body: z.strictObject({
      ok: z.boolean(),
      /** False where a failure shows that the tool never began. Only that, from a gateway, gives the effects back. */
      ran: z.boolean().optional(),
      /** The tool gave no answer. Nothing else is recorded, the effects count, and a later receipt is still taken. */
      unknown: z.literal(true).optional(),
      result: jsonSchema.optional(),
      /** What really changed in files. Left out where they were not watched. */
      changes: actualChangesSchema.optional(),
    }),
    answer: caseView,
  },
  reportChanges: {
    method: "POST",
    path: "/api/v1/cases/:id/changes",
    summary: "Report that a case's files changed late, were put back, or were changed again. A `hash` counts once.",
    access: "agent-or-person",
    sight: "case",
    body: z.strictObject({ cause: changeCauseSchema, changes: actualChangesSchema }),
    answer: done,
  },
} as const satisfies Record<string, Route>;
