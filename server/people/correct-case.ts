import { findMarkers } from "@/lib/analysis/scan/secrets/markers";
import { forbid } from "@/lib/authority/holder";
import { routedOf, whyNot } from "@/lib/authority/routing";
import { insightIntoDecision } from "@/lib/authority/sight";
import { decisionShown } from "@/lib/authority/withhold";
import { isRefusal, Refusal } from "@/lib/base/errors";
import { canonical, own, sameJson, type Json, type JsonObject } from "@/lib/base/json";
import { isAbsolute, resolvePath } from "@/lib/base/path";
import type { StateReader } from "@/lib/base/state";
import { changedIn, describeChanges } from "@/lib/client/correction";
import type { TrialView } from "@/lib/client/views/cases";
import { decide } from "@/lib/gate/decide";
import { recordDecision, type Judged } from "@/lib/gate/steps";
import { constitutionInForce } from "@/lib/policy/constitution";
import { hashAction } from "@/lib/schema/action";
import { routesFor } from "@/lib/schema/decision";
import type { Evidence, Proposal } from "@/lib/schema/evidence";
import { cases, joinable, type CaseRecord } from "@/lib/schema/records/cases";
import type { PersonRecord } from "@/lib/schema/records/people";
import { escalatesAlike, routingOf } from "@/lib/schema/routing";
import { agents, hearsNoOperator, runs, type RunRecord } from "@/lib/schema/records/runs";
import type { CaseStatement, Signed } from "@/lib/schema/statement";
import { stateNameIn } from "@/lib/schema/case-state";
import type { Context } from "../context";
import { releasesOf } from "../core/intake";
import { newId } from "../ids";
import { readCaseBlob } from "../ithz/blobs";
import { findCase } from "../lookup";
import { escalate } from "../notify/nudge";
import { redactorFor, redactProposal } from "../redact";
import { signCase } from "./sign-case";
import { verifySigner } from "./signer";

type Corrected = { proposal: Omit<Proposal, "now">; changed: JsonObject; record: CaseRecord };

/** Judges a correction as its case would be judged. It records nothing, so no finding can halt the run. */
export async function tryCorrection(
  context: Context,
  person: PersonRecord,
  id: string,
  changes: JsonObject,
): Promise<TrialView> {
  const { proposal, record } = await prepare(context, person, id, changes);
  return context.store.read((state) => {
    const { decision } = judged(state, proposal, context.now());
    const { risk, approvals, court, seenBy, findings } = decision;
    const asked = {
      risk,
      approvals,
      court,
      seenBy,
      rules: findings.map(({ rule }) => rule),
      routes: routesFor(decision),
    };
    const insight = insightIntoDecision(state, person, routedOf(state, { ...record, ...asked }));
    return { action: proposal.action, decision: decisionShown(decision, insight) };
  });
}

/** Closes a held case and opens one for the corrected action, in one commit. Returns the new case. */
export async function correctCase(
  context: Context,
  person: PersonRecord,
  id: string,
  { changes, salt, ...signed }: Signed<CaseStatement> & { changes: JsonObject; salt: string },
): Promise<CaseRecord> {
  const made = (): Promise<CaseRecord | undefined> =>
    context.store.read((state) => {
      const { correctedAs, closed } = findCase(state, id);
      const record = correctedAs === undefined ? undefined : cases.require(state, correctedAs);
      const { statement } = signed;
      const isSame = statement.type === "reject" && statement.correction === record?.action && closed?.by === person.id;
      return isSame ? record : undefined;
    });
  try {
    return await correct(context, person, id, { changes, salt, ...signed });
  } catch (error) {
    // The same correction, sent again, has the same answer.
    const earlier = isRefusal(error) && error.code === "not_held" && (await made());
    if (!earlier) throw error;
    await verifySigner(context, signed, person);
    return earlier;
  }
}

async function correct(
  context: Context,
  person: PersonRecord,
  id: string,
  { changes, salt, ...signed }: Signed<CaseStatement> & { changes: JsonObject; salt: string },
): Promise<CaseRecord> {
  const { statement } = signed;
  const { proposal, changed, record } = await prepare(context, person, id, changes);
  const action = hashAction(proposal.action, salt);
  if (statement.type !== "reject" || statement.correction !== action)
    throw new Refusal("bad_signature", "This signature is not for these changes.");
  const made = { id: newId("case"), request: { salt, requestId: null }, action, correctable: record.correctable };
  const reason = `${statement.reason} Make the same call with ${describeChanges(changed)}, and all other arguments as they were. That call has a case of its own, and runs once when it is approved.`;

  await signCase(context, person, id, signed, {
    case: made.id,
    reason,
    open(tx) {
      const afresh = judged(tx, proposal, tx.now);
      // Or a group that the hold had escalated to could not sign its own correction.
      const correction = proposal.correction && { ...proposal.correction, heldSince: record.heldSince ?? record.time };
      const keepsClock = escalatesAlike(routesFor(afresh.decision), record.routes);
      const found = keepsClock ? judged(tx, { ...proposal, correction }, tx.now) : afresh;
      const { status, findings, digest } = found.decision;
      if (status !== "held") {
        const why =
          status === "allowed" ? "Its role is only observed now, so nothing of it is held." : findings[0]?.message;
        throw new Refusal(
          "conflict",
          `No signature can allow the changed action, so nothing was changed. ${why ?? ""}`,
        );
      }
      const twin = joinable.get(tx, `${record.run}:${digest}`);
      if (twin !== undefined)
        throw new Refusal("conflict", `The agent has proposed that very action, as ${twin}. Sign that case.`);
      escalate(tx, recordDecision(tx, made, found));
    },
  });
  if ((await context.store.read((state) => cases.require(state, made.id))).court) await context.court.summon(made.id);
  return context.store.read((state) => cases.require(state, made.id));
}

function judged(state: StateReader, proposal: Corrected["proposal"], now: string): Judged {
  return decide(constitutionInForce(state), state, { ...proposal, now });
}

async function prepare(context: Context, person: PersonRecord, id: string, changes: JsonObject): Promise<Corrected> {
  const { record, route, run, agent, constitution } = await context.store.read((state) => {
    const record = findCase(state, id);
    const held = routedOf(state, record);
    forbid(whyNot(state, person, "approve", held));
    const route = record.routes?.find((one) => !whyNot(state, person, "approve", held, [one]));
    const [run, agent] = [runs.require(state, record.run), agents.require(state, record.agent)];
    return { record, route, run, agent, constitution: constitutionInForce(state) };
  });
  if (record.status !== "held")
    throw new Refusal("not_held", `The case is ${stateNameIn(record)}, so it cannot be changed.`);
  if (run.erased) throw new Refusal("erased", "This run has ended, since some of its record was erased.");
  const evidence = (await readCaseBlob(context.database, record, "evidence")).value;
  const { args, tool: name } = evidence.action;
  const given = Object.entries(changes).map(
    ([arg, value]) => [arg, asSent(run, evidence, own(args, arg), value)] as const,
  );
  const changed = changedIn(args, Object.fromEntries(given));
  if (Object.keys(changed).length === 0) throw new Refusal("bad_request", "No argument differs from the case's own.");

  const action = { tool: name, args: { ...args, ...changed } };
  const { facts, releases: reported } = evidence;
  const masked = redactProposal(await redactorFor(context, run.id), constitution, agent, { action, facts });
  for (const [arg, value] of Object.entries(changed))
    requireFit(arg, own(args, arg), value, own(masked.action.args, arg));
  const described = constitution.roles.get(run.role)?.described;
  const releases = await releasesOf(context, described, { tool: masked.tool, action, reported });
  const { forbids } = context.settings;
  const correction = {
    case: id,
    by: { id: person.id, name: person.name },
    proposed: evidence.correction?.proposed ?? args,
    ...(route && { routing: routingOf(route) }),
    ...(record.seenBy && { seenBy: record.seenBy }),
  };
  const proposal = {
    run: run.id,
    action,
    facts,
    releases,
    correction,
    forbids: forbids.length > 0 ? forbids : undefined,
  };
  return { proposal, changed, record };
}

/** A gateway spells every path in full before it proposes a call, and so will it spell the corrected one. */
function asSent(run: RunRecord, evidence: Evidence, before: Json | undefined, value: Json): Json {
  if (Array.isArray(value) && Array.isArray(before)) return value.map((item) => asSent(run, evidence, before[0], item));
  const wasPath = typeof before === "string" && isAbsolute(before) && own(evidence.facts.files, before);
  return hearsNoOperator(run) && wasPath && typeof value === "string" ? resolvePath(value, run.cwd) : value;
}

const SORTS: Record<string, string> = { string: "text", number: "a number", boolean: "true or false" };
const sortOf = (value: Json): string => (Array.isArray(value) ? "a list" : (SORTS[typeof value] ?? "an object"));

function markersIn(value: Json = null): string[] {
  const text = canonical(value);
  return findMarkers(text).map(({ start, end }) => text.slice(start, end));
}

/** The caller has checked only the agent's arguments against the tool, and has only the agent's credentials. */
function requireFit(arg: string, before: Json | undefined, value: Json, masked: Json | undefined): void {
  const refuse = (why: string): Refusal => new Refusal("bad_request", `The argument "${arg}" ${why}`);
  if (before !== undefined && before !== null && (value === null || sortOf(before) !== sortOf(value)))
    throw refuse(`must stay ${sortOf(before)}.`);
  if (!sameJson(value, masked))
    throw refuse("holds what looks like a credential. None is ever stored, so none can be passed on to the agent.");
  const had = markersIn(before);
  if (markersIn(value).some((marker) => !had.includes(marker)))
    throw refuse(
      "holds a credential's marker that it did not hold before. Leave a marker exactly as it is, or remove it.",
    );
}
