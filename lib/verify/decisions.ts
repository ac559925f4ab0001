import { z } from "zod";
import { findMarkers } from "@/lib/analysis/scan/secrets/markers";
import { canonical, isJsonObject, sameJson } from "@/lib/base/json";
import type { StateReader } from "@/lib/base/state";
import { isConfirmedToday, replayCase } from "@/lib/gate/replay-case";
import { hashBlob } from "@/lib/log/entry";
import { constitutionInForce, holdMsOf, type Constitution } from "@/lib/policy/constitution";
import { hashAction } from "@/lib/schema/action";
import { sharedBy } from "@/lib/schema/call";
import { isContained } from "@/lib/schema/containment";
import { decisionSchema, isDestructive, kindsDoneBy, routesFor, type Decision } from "@/lib/schema/decision";
import { isReplayedFrom } from "@/lib/schema/erasure";
import { CORE_VERSION, evidenceSchema, FIRST_CORE, type Evidence } from "@/lib/schema/evidence";
import { coreInForce, permits } from "@/lib/schema/records/governance";
import { runs } from "@/lib/schema/records/runs";
import type { Header } from "./headers";
import { Fault, shaped, type Verified } from "./report";
import type { Tally } from "./tally";

type Decided = Header<"case.decided">;

const requestSchema = z.object({ salt: z.string() });
const recordedRunSchema = z.object({
  id: z.string(),
  role: z.string(),
  agent: z.string(),
  untrusted: z.boolean(),
  cwd: z.string().nullable(),
});
export type RecordedRun = z.infer<typeof recordedRunSchema>;

const ENFORCED_STATUSES = { PASS: ["allowed"], CONDITIONAL_PASS: ["held"], HALT: ["denied", "halted"] };

const fault = (message: string): Fault => new Fault("decisions", message);

/** Fails on the first thing that is false. */
export function requireAgreement(between: string, agrees: Record<string, boolean>): void {
  const field = Object.keys(agrees).find((name) => !agrees[name]);
  if (field !== undefined) throw fault(`${between} disagree on the ${field}.`);
}

/** Holds a case's header to the constitution and to its blobs, and decides it again. Returns what the blobs say. */
export function checkDecision(
  state: StateReader,
  tally: Tally,
  header: Decided,
  { blobs, erased }: Verified,
): { decision?: Decision; evidence?: Evidence; salt?: string; run?: RecordedRun } {
  const constitution = constitutionInForce(state);
  if (header.constitution !== constitution.hash)
    throw fault("The case names another constitution than the one that was in force.");
  const core = coreInForce(state);
  if (isJsonObject(blobs.evidence) && blobs.evidence.core !== core)
    throw fault(`The case names another core than the one that was in force, which is core ${core}.`);
  const isOtherCore = core !== CORE_VERSION;
  const read = <T>(schema: z.ZodType<T>, name: string): T | undefined => {
    // A later core may write its blobs in another form.
    if (blobs[name] === undefined || (core > CORE_VERSION && !schema.safeParse(blobs[name]).success)) return undefined;
    return shaped(schema, blobs[name], "decisions", `The ${name}`);
  };
  const [evidence, decision] = [read(evidenceSchema, "evidence"), read(decisionSchema, "decision")];
  if (decision) compareDecision(header, decision);
  const salt = evidence && read(requestSchema, "request")?.salt;
  const run = evidence && compareEvidence(state, header, evidence, salt);

  tally.cases++;
  if (!header.enforced) tally.setApart("observed", header.case);
  if (erased.some((name) => isReplayedFrom({ name }))) tally.setApart("erased", header.case);
  else if (isOtherCore && blobs.evidence !== undefined) tally.setApart("other-core", header.case);
  else if (evidence && decision) {
    const { outcome, differences, lacking, analysed } = replayCase(constitution, evidence, decision);
    if (differences.length > 0) throw fault(`Decided again, the case differs in: ${differences.join(", ")}.`);
    if (outcome !== "identical")
      throw fault(`The recorded evidence gives no decision. It lacks ${lacking[0] ?? "a well-formed record"}.`);
    tally.replayed++;
    if (!analysed) tally.setApart("other-analyser", header.case);
    if (!analysed && !isConfirmedToday(constitution, evidence, decision)) tally.setApart("unconfirmed", header.case);
  }
  // After the replay, which says more. These hold for every core.
  compareConstitution(header, constitution, core);
  if (decision && salt !== undefined) {
    const shared = header.redeemed && sharedBy(decision, salt);
    requireAgreement("The header and the decision", { "shared world": header.shared === (shared && hashBlob(shared)) });
  }
  return { decision, evidence, salt, run };
}

function compareConstitution(header: Decided, constitution: Constitution, core: number): void {
  const { status, verdict, enforced, approvals } = header;
  const role = constitution.roles.get(header.role);
  const binding = role && constitution.bind(role, header.tool, header.server);
  // A guess is in the evidence, so only the replay can bear it out.
  const tool = binding?.infers ? header : binding?.tool;
  const longestHold = holdMsOf(role);
  const isGrave = enforced && (header.risk === "high" || header.risk === "critical");
  const canEffectsRaise = core > FIRST_CORE && tool?.risk !== "critical";
  requireAgreement("The header and the constitution", {
    "tool's kind": header.kind === (tool?.kind ?? null),
    "tool's risk": header.risk === (tool?.risk ?? "low") || (header.risk === "high" && canEffectsRaise),
    "loss of data": header.destructive === true || (header.kind !== "destroy" && !header.rules.includes("S-4")),
    "role's mode": enforced || role?.mode === "observe",
    status: enforced ? ENFORCED_STATUSES[verdict].includes(status) : status === "allowed",
    "need for approval": !(isGrave && status === "allowed"),
    "number of approvals": status !== "held" || approvals >= (header.risk === "critical" ? 2 : 1),
    "time to sign": status !== "held" || Date.parse(header.expiresAt ?? "") - Date.parse(header.time) <= longestHold,
    "need for a hearing": !(isGrave && status === "held") || header.court === true,
  });
}

function compareDecision(header: Decided, decision: Decision): void {
  requireAgreement("The header and the decision", {
    status: header.status === decision.status,
    verdict: header.verdict === decision.verdict,
    "number of approvals": header.approvals === decision.approvals,
    "groups that must sign": sameJson(header.routes, routesFor(decision)),
    "groups that may see it": sameJson(header.seenBy, decision.seenBy),
    rules: sameJson(header.rules, [...new Set(decision.findings.map(({ rule }) => rule))]),
    "tool's kind": header.kind === decision.kind,
    "tool's risk": header.risk === decision.risk,
    "loss of data": (header.destructive === true) === isDestructive(decision),
    "destruction or sending": sameJson(header.does, kindsDoneBy(decision)),
    containment: !header.contained || isContained(decision),
    "need for a hearing": (header.court === true) === (decision.court !== null),
    "role's mode": header.enforced === decision.enforced,
  });
}

function compareEvidence(state: StateReader, header: Decided, evidence: Evidence, salt?: string): RecordedRun {
  const { action, reads } = evidence;
  const recorded = (scope: string, key: string): unknown => {
    const read = reads.findLast((one) => one.scope === scope && "key" in one && one.key === key);
    return read && "key" in read ? read.value : undefined;
  };
  const run = shaped(recordedRunSchema, recorded(runs.scope, header.run), "decisions", "The run in the evidence");
  // The hash covers the arguments as sent, so it cannot be recomputed once a credential has been replaced.
  const isAsSent = salt !== undefined && findMarkers(canonical(action)).length === 0;
  requireAgreement("The header and the evidence", {
    run: evidence.run === header.run && run.id === header.run,
    role: run.role === header.role,
    tool: action.tool === header.tool,
    time: evidence.now === header.time,
    constitution: evidence.constitution === header.constitution,
    action: !isAsSent || hashAction(action, salt) === header.action,
  });
  // A permit is people's signed word, so the evidence may hold none that they did not give.
  for (const read of reads) {
    if (read.scope !== permits.scope || !("key" in read)) continue;
    const given = permits.get(state, read.key) ?? [];
    const isGiven = (permit: unknown): boolean => given.some((one) => sameJson(one, permit));
    if (![read.value ?? []].flat().every(isGiven)) throw fault("The evidence holds a permit that did not stand.");
  }
  return run;
}
