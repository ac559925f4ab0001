import type { Appender } from "@/lib/fold/appender";
import { sameJson } from "@/lib/base/json";
import { constitutionInForce } from "@/lib/policy/constitution";
import { SENTINEL_IDS } from "@/lib/policy/pack-schema";
import { namesOfTool } from "@/lib/policy/tool-names";
import type { Decision } from "@/lib/schema/decision";
import type { EventOf } from "@/lib/schema/event";
import { covers, partOf, runScope, scopeKey, type HaltSubject } from "@/lib/schema/halt";
import { describeFlag, type Flag } from "@/lib/schema/origin";
import { cases, openCases, type CaseRecord } from "@/lib/schema/records/cases";
import { halts, standingHalts } from "@/lib/schema/records/governance";
import { clearedFor, type RunRecord } from "@/lib/schema/records/runs";

// The steps that stop things: voiding a case, and issuing a halt.

/** `status` is what the case becomes if it has no capability yet. */
type Ending = { status: "rejected" | "expired" | "halted" | "denied"; reason: string; by?: string };

/** Makes sure that an open case never leads to an action. */
export function voidCase(tx: Appender, record: CaseRecord, { status, reason, by }: Ending): void {
  const fields = { run: record.run, case: record.id, by, blobs: { reason } };
  tx.append(record.capability ? { ...fields, type: "capability.revoked" } : { ...fields, type: "case.closed", status });
}

export function voidOpenCases(
  tx: Appender,
  within: (subject: HaltSubject & { id: string }) => boolean,
  ending: Ending,
): void {
  const ids = openCases.all(tx).flatMap((subject) => (within(subject) ? [subject.id] : []));
  for (const record of cases.requireAll(tx, ids)) voidCase(tx, record, ending);
}

/** A halt and the voiding of everything open in its scope commit together. */
export function issueHalt(tx: Appender, halt: Omit<EventOf<"halt.issued">, "type">): void {
  tx.append({ ...halt, type: "halt.issued" });
  const reason = `A halt was issued: ${halt.blobs.reason}`;
  const { scope } = halt;
  const isCovered = (subject: HaltSubject & { id: string }): boolean =>
    scope.kind === "tool"
      ? namesOfTool(subject.tool, cases.require(tx, subject.id).server).includes(scope.name)
      : covers(scope, subject);
  voidOpenCases(tx, isCovered, { status: "halted", reason, by: halt.by });
}

/** The halts that a case's findings call for. Its values share one, and what is stopped already gets no second. */
export function haltFor(tx: Appender, { id, run, agent }: CaseRecord, { findings }: Decision): void {
  findings.forEach(({ scope, rule, message, value }, index) => {
    if (!scope) return;
    const standing = standingHalts.get(tx, scopeKey(scope)) ?? [];
    const isNew = (one?: string): boolean =>
      !standing.some(({ only, values }) => !only || (only === partOf(scope) && (!one || values?.includes(one))));
    if (!isNew(value)) return;
    const alike = findings.flatMap((other) => (sameJson(other.scope, scope) ? (other.value ?? []) : []));
    const values = value === undefined ? undefined : [...new Set(alike)].filter(isNew);
    const halt = `${id.replace("case", "halt")}${index.toString(36)}`;
    // A pack's halt is governance's own, and waits for the quorum.
    const bySentinel = findings.every((other) => !sameJson(other.scope, scope) || SENTINEL_IDS.includes(other.rule));
    issueHalt(tx, {
      halt,
      scope,
      agent: bySentinel ? agent : undefined,
      run,
      case: id,
      blobs: { reason: `${message} (${rule})`, values },
    });
  });
}

/**
 * S-5, straight after the entry that holds what was read. The halt is part of the same commit,
 * so that no capability which is already out can be spent on what the text asks for.
 */
export function answerSteering(tx: Appender, run: RunRecord, found: readonly Flag[]): void {
  const readAt = tx.seq;
  const flags = found.filter(({ hash }) => ![run.role, run.agent].some((whom) => clearedFor(whom).get(tx, hash)));
  const [flag] = flags;
  if (!flag) return;
  if (flag.quoted || constitutionInForce(tx).roles.get(run.role)?.mode === "observe") {
    return tx.append({ type: "run.flagged", run: run.id, readAt, blobs: { flag } });
  }

  const scope = runScope(run, "uncontained");
  const standing = halts.requireAll(
    tx,
    (standingHalts.get(tx, scopeKey(scope)) ?? []).map(({ id }) => id),
  );
  const known = new Set(standing.flatMap(({ steering }) => steering?.flags.map(({ hash }) => hash) ?? []));
  const fresh = flags.filter(({ quoted, hash }) => !quoted && !known.has(hash));
  if (!fresh[0]) return;
  const halt = `${run.id.replace("run", "halt")}-${readAt}`;
  issueHalt(tx, {
    halt,
    scope,
    agent: run.agent,
    run: run.id,
    readAt,
    blobs: { reason: describeFlag(fresh[0]), flags: fresh },
  });
}
