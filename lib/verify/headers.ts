import { z } from "zod";
import { hashSchema, timeSchema } from "@/lib/base/schemas";
import type { Entry } from "@/lib/log/entry";
import { riskSchema, toolKindSchema } from "@/lib/schema/action";
import { changeCauseSchema, changeCountsSchema } from "@/lib/schema/actual-changes";
import { consequentialKindSchema, decidedStatusSchema, verdictSchema } from "@/lib/schema/decision";
import { FIRST_CORE } from "@/lib/schema/evidence";
import { haltScopeSchema } from "@/lib/schema/halt";
import { lapseCauseSchema, PROVIDED_KINDS } from "@/lib/schema/provider";
import { routeSchema } from "@/lib/schema/routing";
import { shaped } from "./report";

const text = z.string();
const onCase = z.object({ run: text, case: text });
const onMotion = z.object({ motion: hashSchema, act: text });

/** The fields that conduct is judged by. */
const HEADERS = {
  "ledger.opened": z.object({ ledger: text, vkey: text, core: z.int().min(FIRST_CORE).optional() }),
  "core.upgraded": z.object({ core: z.int() }),
  "key.enrolled": z.object({ by: text, key: text }),
  "person.vouched": z.object({ person: text, key: text.optional(), as: z.enum(PROVIDED_KINDS), groups: z.array(text) }),
  "person.lapsed": z.object({ person: text, cause: lapseCauseSchema }),
  "motion.signed": onMotion.extend({ by: text }),
  "motion.ended": onMotion.extend({ by: text }),
  "motion.carried": onMotion.extend({ needed: z.int().min(0).optional() }),
  "invitation.withdrawn": z.object({ by: text.optional(), invitation: text }),
  "agent.lent": z.object({ by: text, agent: text, role: text, hash: hashSchema }),
  "agent.revoked": z.object({ by: text, agent: text }),
  "waiver.imported": z.object({ by: text, waiver: text, uses: z.int(), expiresAt: timeSchema }),
  "waiver.revoked": z.object({ by: text, waiver: text }),
  "permit.revoked": z.object({ by: text, permit: text, role: text }),
  "halt.issued": z.object({ halt: text, scope: haltScopeSchema, agent: text.optional() }),
  "run.opened": z.object({ run: text, role: text, agent: text, via: text }),
  "case.decided": onCase.extend({
    role: text,
    tool: text,
    server: text.optional(),
    kind: toolKindSchema.nullable(),
    risk: riskSchema,
    status: decidedStatusSchema,
    verdict: verdictSchema,
    enforced: z.boolean(),
    rules: z.array(text),
    approvals: z.int(),
    routes: z.array(routeSchema).min(1).optional(),
    seenBy: z.array(text).optional(),
    action: hashSchema,
    constitution: hashSchema,
    expiresAt: timeSchema.optional(),
    destructive: z.literal(true).optional(),
    does: z.array(consequentialKindSchema).optional(),
    contained: z.literal(true).optional(),
    court: z.literal(true).optional(),
    corrects: text.optional(),
    heldSince: timeSchema.optional(),
    redeemed: z.literal(true).optional(),
    shared: hashSchema.optional(),
    blobs: z.record(text, hashSchema),
  }),
  "hearing.closed": onCase.extend({
    binding: z.boolean(),
    sound: z.boolean(),
    blobs: z.object({ hearing: hashSchema }),
  }),
  "case.signed": onCase.extend({ by: text, act: z.enum(["approve", "reject"]), correctedAs: text.optional() }),
  "case.escalated": onCase.extend({ after: z.number(), to: z.array(text) }),
  "case.cleared": onCase.extend({ expiresAt: timeSchema, waivers: z.array(text).min(1).optional() }),
  "capability.issued": onCase.extend({ expiresAt: timeSchema }),
  "files.changed": onCase.extend({
    cause: changeCauseSchema,
    changed: changeCountsSchema,
    blobs: z.object({ changes: hashSchema }),
  }),
  "loss.dismissed": onCase.extend({ by: text }),
};

const REDEEMED = z.object({ v: z.literal(2), status: z.literal("allowed"), blobs: z.strictObject({ call: text }) });
const UNREDEEMED = z.object({
  blobs: z.object({ evidence: text, decision: text, request: text, call: z.never().optional() }),
});

export type Header<T extends keyof typeof HEADERS> = Entry & z.infer<(typeof HEADERS)[T]> & { type: T };

export function headerOf<T extends keyof typeof HEADERS>(type: T, entry: Entry): Header<T> {
  return shaped<unknown>(HEADERS[type], entry, "format", "The entry") as Header<T>;
}

/** Only format 2 has the call that is one entry. It has the one blob `call`, and any other case has its three. */
export function decidedIn(entry: Entry): Header<"case.decided"> {
  const header = headerOf("case.decided", entry);
  shaped<unknown>(header.redeemed ? REDEEMED : UNREDEEMED, entry, "format", "The entry");
  return header;
}
