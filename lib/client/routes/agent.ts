import { z } from "zod";
import { MAX_CHANGE_REPORTS, MAX_JUSTIFICATION_CHARS, MAX_WAIT_SECONDS } from "@/lib/base/limits";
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
      roots: z.array(folder).max(64).optional().describe("Further folders that count as the workspace."),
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
    summary: "Propose an action. The answer is 200 whatever the case's status.",
    access: "agent",
    body: z.strictObject({
      ...actionSchema.shape,
      facts: factsSchema
        .optional()
        .describe(
          "What the caller saw on its machine. `files` maps each path, as the arguments spell it, to `{exists, realPath?, type?, size?, sha256?, text?, ignored?}`, where `ignored` means that git ignores and does not track it. `upstream` is `{name, definition}` from the answer to an offer, and holds the call unless that definition is pinned. `subagent` names a second role that the action must also pass, if that role exists.",
        ),
      justification: z
        .string()
        .max(MAX_JUSTIFICATION_CHARS)
        .optional()
        .describe("The agent's own reason, for the court. It is never the operator's word."),
      said: accountSchema.shape.said.describe("What the agent said just before. People read it, and no rule does."),
      description: accountSchema.shape.description.describe("The tool's own description, likewise."),
      correctable: z
        .boolean()
        .optional()
        .describe("The caller follows a correction by itself, so the approver is told to expect that."),
      follows: idSchema
        .optional()
        .describe(
          "The `correction.case` that this call follows. The answer is that case, even if it is spent or refused.",
        ),
      requestId: z
        .string()
        .min(1)
        .max(1024)
        .optional()
        .describe("Repeating it returns the same case. With other arguments it is a 409."),
      redeem: z
        .boolean()
        .optional()
        .describe("Spend an allowed case at once. Run the tool only if this very answer has `redeemed: true`."),
      join: z
        .boolean()
        .optional()
        .describe(
          "Return the run's open case for the same action and facts, so that a retry does not ask people twice. It does not go with `requestId`.",
        ),
      constitution: hashSchema
        .optional()
        .describe("The hash from the manifest. After an amendment the answer is a 409, so read the manifest again."),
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
      facts: factsSchema
        .optional()
        .describe("The facts as they are now. If they differ from those that were judged, the capability is void."),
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
      ran: z
        .boolean()
        .optional()
        .describe("False if the tool never began. From a gateway's run, that gives the effects back."),
      unknown: z
        .literal(true)
        .optional()
        .describe("The tool gave no answer. The outcome is `unknown` at once, and a later receipt still counts."),
      result: jsonSchema.optional(),
      changes: actualChangesSchema
        .optional()
        .describe(
          "What really changed in files: a `count` of 0 if none did, and left out if you did not watch. Credentials in it are replaced, and no decision rests on it.",
        ),
    }),
    answer: caseView,
  },
  reportChanges: {
    method: "POST",
    path: "/api/v1/cases/:id/changes",
    summary: "Report later changes to a redeemed case's files, even under a halt. An approver or an owner may too.",
    access: "agent-or-person",
    sight: "case",
    body: z.strictObject({
      cause: changeCauseSchema.describe(
        `\`late\`, \`undo\` or \`redo\`. A case takes ${MAX_CHANGE_REPORTS} reports of each, and then answers 409.`,
      ),
      changes: actualChangesSchema.describe(
        "Give each report its own `hash`. One that the case has is answered 200 and not recorded.",
      ),
    }),
    answer: done,
  },
} as const satisfies Record<string, Route>;
