import { structuredPatch } from "diff";
import { own, type Json, type JsonObject } from "@/lib/base/json";
import { count } from "@/lib/base/text";
import { bindingHearingIn, concludedIn, definitionText, WITHHELD } from "@/lib/client/case-file";
import {
  commitsFirst,
  describeAgent,
  describeBehind,
  describePush,
  describeRemoval,
  isPush,
} from "@/lib/client/case-wording";
import type { Commits } from "@/lib/schema/account";
import { changedIn } from "@/lib/client/correction";
import type { CaseFileView, TrialView } from "@/lib/client/views/cases";
import type { FileFact } from "@/lib/schema/action";
import { confinementOf, describeConfinement } from "@/lib/schema/confinement";
import { isLasting, LASTING_APPROVAL } from "@/lib/schema/decision";
import { describeGuess } from "@/lib/schema/guess";
import { describePath, type FileChange, type WorldChange } from "@/lib/schema/change";
import { PIN_RULE, type Finding } from "@/lib/schema/decision";
import { effectLine, shownEffects, type ShownEffect } from "@/lib/schema/effect-wording";
import type { TracedTarget } from "@/lib/schema/origin";
import { inline, quoted } from "../output";
import { hearingLines } from "./hearing";

/** Past this many changed lines a shortest diff takes too long, and both texts are shown whole. */
const MAX_EDITS = 2000;

/**
 * A case as its signer sees it, uncut. From "Action" on, all comes from the blobs that the signature covers.
 * Only our own headings start at the margin, so no argument can pose as one.
 */
export function describeCase(file: CaseFileView): string {
  const { action, facts, analysis, correction } = file.evidence.value;
  const hearing = bindingHearingIn(file)?.value;
  const { says, risk, findings, conditions, diff, approvals, targets, effects } = concludedIn(file);
  const confined = confinementOf(facts, file.decision.value);
  const signed =
    file.case.signatures.map((one) => (one.void ? `${one.name} (void)` : one.name)).join(", ") || "nobody yet";
  const lines = [
    `Case ${file.case.id}, role ${file.case.role}, ${file.case.state.name}, signed by ${signed}`,
    ...section("Whose it is, and what led to it (no signature covers this)", backgroundLines(file)),
    ...section("Action", [says, `${risk} risk, needs ${count(approvals, "signature")}`]),
    ...section("Tool", [action.tool, ...(analysis?.guess ? [describeGuess(analysis.guess)] : [])]),
    ...section(
      "What the agent proposed",
      correction
        ? [
            `${correction.by.name} changed these:`,
            ...Object.keys(changedIn(correction.proposed, action.args)).flatMap((name) =>
              argumentLines([name, own(correction.proposed, name) ?? null]),
            ),
          ]
        : [],
    ),
    ...section("Confinement", confined === undefined ? [] : [describeConfinement(confined)]),
    ...section("Arguments", Object.entries(action.args).flatMap(argumentLines)),
    ...section("Effects", shownEffects({ effects, findings }).flatMap(effectLines)),
    ...section(
      "Findings",
      findings.map(({ rule, effect, message }) => `${effect} ${rule}: ${message}`),
    ),
    ...section("The tool's definition", findings.flatMap(definitionLines)),
    ...section("Where its targets came from", targets.flatMap(targetLines)),
    ...section("Files as they were", Object.entries(facts.files ?? {}).map(factLine)),
    ...section("Proposed changes", [...diff.files.flatMap(fileLines), ...diff.world.map(worldLine)]),
    ...section("The court", hearing ? hearingLines(hearing) : []),
    ...section("Withheld", file.withheld ? [WITHHELD, "Its hash is the server's word."] : []),
    ...section("If you approve", findings.some(isLasting) ? [LASTING_APPROVAL] : []),
    ...section("By signing you attest", conditions),
  ];
  return lines.map(inline).join("\n");
}

/** What the gate makes of a correction, before anything is signed. */
export function describeTrial(before: JsonObject, { action, decision }: TrialView): string {
  const { status, says, risk, approvals, findings, court } = decision;
  const changed = Object.entries(changedIn(before, action.args));
  const needs = `${risk} risk, needs ${count(approvals, "signature")}${court ? " and a hearing" : ""}`;
  return [
    ...section(
      "From",
      changed.flatMap(([name]) => argumentLines([name, own(before, name) ?? null])),
    ),
    ...section("To", changed.flatMap(argumentLines)),
    ...section("Judged afresh", [says, status === "held" ? needs : `It would be ${status}.`]),
    ...section("Effects", shownEffects(decision).flatMap(effectLines)),
    ...section(
      "Findings",
      findings.map(({ rule, effect, message }) => `${effect} ${rule}: ${message}`),
    ),
  ]
    .slice(1)
    .map(inline)
    .join("\n");
}

function section(heading: string, lines: string[]): string[] {
  return lines.length === 0 ? [] : ["", heading, ...lines.map((line) => `  ${line}`)];
}

function backgroundLines({ case: summary, asked = [], account = {}, decision }: CaseFileView): string[] {
  const { said, description, pushes = [], removals = [] } = account;
  const { effects = [] } = decision.value;
  const told = (lead: string, text?: string): string[] => (text ? [lead, ...quoted(text)] : []);
  const commits = (lead: string, { first }: Commits): string[] => [
    lead,
    ...first.map(({ id, subject }) => `  ${id} ${subject}`),
  ];
  const isForced = effects.some((effect) => isPush(effect) && effect.forced);
  return [
    describeAgent(summary),
    ...asked.flatMap(({ text, length, trusted }, index) =>
      told(
        `${index === 0 ? "The task" : "Asked last"}${trusted ? "" : ", by an untrusted key's claim"}:`,
        length > text.length ? `${text}…` : text,
      ),
    ),
    ...told("The agent said, as its own claim:", said),
    ...told("The tool's own description:", description),
    ...pushes.flatMap((push) => [
      ...commits(describePush(push), push.sends),
      ...(push.behind.count > 0 ? commits(describeBehind(push, isForced), push.behind) : []),
    ]),
    ...(pushes.length > 0 && commitsFirst(effects) ? ["What this command commits first goes too."] : []),
    ...removals.flatMap((removal) => [
      `${removal.path}: ${describeRemoval(removal)}`,
      ...removal.first.map((name) => `  ${name}`),
    ]),
  ];
}

function argumentLines([name, value]: [string, Json]): string[] {
  const label = /^\w+$/.test(name) ? name : JSON.stringify(name);
  if (typeof value !== "string" || !value.includes("\n"))
    return `${label}: ${JSON.stringify(value, null, 2)}`.split("\n");
  return [`${label}:`, ...quoted(value)];
}

function effectLines(effect: ShownEffect): string[] {
  const { heldBy, asked } = effect;
  const line = `${effectLine(effect)}${heldBy.length > 0 ? `. Held by ${heldBy.join(", ")}` : ""}`;
  return asked ? [`${line}. The operator asked for it:`, ...quoted(asked.text)] : [line];
}

function marked(mark: string, text: string): string[] {
  return text.split("\n").map((line) => mark + line);
}

function definitionLines({ rule, evidence }: Finding): string[] {
  if (rule !== PIN_RULE || !evidence) return [];
  return patchLines(definitionText(evidence.pinned) ?? "", definitionText(evidence.offered) ?? "");
}

function targetLines({ text, arg, inMessage, origin }: TracedTarget): string[] {
  const head = `${JSON.stringify(text)} (${inMessage ? "a link in " : ""}${arg})`;
  if (origin.from === "nowhere") return [`${head}: found in nothing that the run was told or read`];
  if (origin.from === "approver") return [`${head}: written in by an approver (Tier 2)`];
  if (origin.from === "directive") {
    const { effect, tier, target, because } = origin.directive;
    return [`${head}: a Tier ${tier} directive ${effect}s ${target}${because ? `. ${because}` : ""}`];
  }
  const { source, seq, encoding, text: passage } = origin.passage;
  const whence = {
    operator: "named by the operator (Tier 2)",
    fact: `a fact from ${source} (Tier 5)`,
    lead: `a link in ${source}, which the pack lets a read follow (Tier 6)`,
    content: `only in content read from ${source} (Tier 6)`,
  }[origin.from];
  return [`${head}: ${whence}, entry ${seq}${encoding ? `, decoded from ${encoding}` : ""}`, ...quoted(passage)];
}

function factLine([path, fact]: [string, FileFact]): string {
  const what = fact.exists ? (fact.type ?? "exists") : "nothing there";
  const size = fact.size === undefined ? "" : `, ${count(fact.size, "byte")}`;
  return `${path}${fact.realPath ? `, which leads to ${fact.realPath}` : ""}: ${what}${size}`;
}

function fileLines({ op, path, to, from, existed, before, after }: FileChange): string[] {
  const head = `${op} ${path}${to ? ` to ${to}` : ""}${from ? ` from ${from}` : ""}`;
  if (before === undefined && after === undefined) return [head];
  if (after === undefined && op !== "delete") return [`${head} (its present text follows)`, ...quoted(before ?? "")];
  const unseen = before === undefined && existed !== false ? " (what it replaces is not known as text)" : "";
  return [head + unseen, ...patchLines(before ?? "", after ?? "").map((line) => `  ${line}`)];
}

function patchLines(before: string, after: string): string[] {
  const patch = structuredPatch("", "", before, after, "", "", { maxEditLength: MAX_EDITS });
  if (!patch) return [...marked("-", before), ...marked("+", after)];
  if (patch.hunks.length === 0) return ["(the text stays the same)"];
  return patch.hunks.flatMap((hunk) => [
    `@@ -${hunk.oldStart},${hunk.oldLines} +${hunk.newStart},${hunk.newLines} @@`,
    ...hunk.lines,
  ]);
}

function worldLine(change: WorldChange): string {
  const show = (value: Json | undefined): string => (value === undefined ? "nothing" : JSON.stringify(value));
  const operand = change.value === undefined ? "" : ` ${show(change.value)}`;
  const effect = change.op === "append" || change.withheld ? "" : ` (${show(change.before)} → ${show(change.after)})`;
  return `${describePath(change)}: ${change.op}${operand}${effect}`;
}
