import type { Json } from "@/lib/base/json";
import { clip } from "@/lib/base/text";
import type { Precedent } from "@/lib/schema/background";
import { describePath, type FileChange, type WorldChange } from "@/lib/schema/change";
import { losesFile, type Finding } from "@/lib/schema/decision";
import { isBeyondRecall, type Effect } from "@/lib/schema/effect";
import { effectLine, shownEffects } from "@/lib/schema/effect-wording";
import type { TracedTarget } from "@/lib/schema/origin";
import type { Dossier } from "./dossier";

// The evidence in words. Exhibits are made of these lines, and the rule-based seats quote them.

const MAX_CHANGES = 20;
const MAX_TARGETS = 12;

const show = (value: Json | undefined): string => (value === undefined ? "nothing" : clip(JSON.stringify(value), 120));
const firstThose = <T>(items: T[], test: (item: T) => boolean, most: number): T[] =>
  [...items.filter(test), ...items.filter((item) => !test(item))].slice(0, most);

export const losesValue = ({ op, before, in: where }: WorldChange): boolean =>
  where === "world" && op === "remove" && before !== undefined;
const isUnvouched = ({ origin }: TracedTarget): boolean => ["content", "nowhere"].includes(origin.from);

/** What is cut from a long list is never the part that loses data, or that nobody vouched for. */
export function shownOf({ decision: { diff, targets } }: Dossier): {
  files: FileChange[];
  world: WorldChange[];
  targets: TracedTarget[];
} {
  return {
    files: firstThose(diff.files, losesFile, MAX_CHANGES),
    world: firstThose(diff.world, losesValue, MAX_CHANGES),
    targets: firstThose(targets, isUnvouched, MAX_TARGETS),
  };
}

export function toolLine({ evidence, decision: { kind, risk, effects } }: Dossier): string {
  if (effects?.some(isBeyondRecall)) return `This call of ${evidence.action.tool} is of ${risk} risk`;
  return `${evidence.action.tool} is ${kind ? `a ${risk}-risk tool of the kind "${kind}"${evidence.analysis?.guess ? ", by a guess from its name" : ""}` : "described by no pack"}`;
}

export function extentLine({ decision: { diff, targets } }: Dossier): string {
  const files = diff.files.filter(({ op }) => op !== "read").length;
  return `Targets: ${targets.length}. Paths changed: ${files}. Changes to the world: ${diff.world.length}.`;
}

/** Without the findings, which the raw view must not show. What is beyond recall is never cut. */
export const effectsOf = ({ decision: { effects } }: Dossier): Effect[] =>
  firstThose(shownEffects({ effects, findings: [] }), isBeyondRecall, MAX_CHANGES);

/** A long list of things is cut, and what follows it is not. */
export function effectExhibit(effect: Effect): string {
  const on = effect.on.slice(0, MAX_TARGETS).map((thing) => ({ ...thing, key: clip(thing.key, 120) }));
  const more = effect.on.length - on.length;
  return `${effectLine({ ...effect, on })}${more > 0 ? ` (and ${more} more things)` : ""}`;
}

export function fileLine({ op, path, to, place, own, existed }: FileChange): string {
  const state = own ? "made by this run" : existed === null ? "not looked at" : existed ? "exists" : "new";
  return `${op} ${clip(path, 200)}${to ? ` to ${clip(to, 200)}` : ""} (${place}, ${state})`;
}

export function findingLine({ rule, effect, message }: Finding): string {
  return `${rule}, ${effect}: ${clip(message, 400)}`;
}

/** Without what was there before, since not all who read a hearing may see that. */
export function worldLine(change: WorldChange): string {
  const operand = change.value === undefined ? "" : `: ${show(change.value)}`;
  return `${change.op} ${clip(describePath(change), 200)}${operand}`;
}

export function targetLine({ arg, text, origin }: TracedTarget): string {
  const head = `${clip(arg, 80)} = ${clip(text, 200)}`;
  if (origin.from === "nowhere") return `${head}: in nothing that the run was told or read`;
  if (origin.from === "approver") return `${head}: written in by an approver (Tier 2)`;
  if (origin.from === "directive") return `${head}: a Tier ${origin.directive.tier} ${origin.directive.effect}`;
  const source = clip(origin.passage.source, 80);
  const whence = {
    operator: "named by the operator (Tier 2)",
    fact: `a fact from ${source} (Tier 5)`,
    lead: `a link in ${source} (Tier 6)`,
    content: `only in content read from ${source} (Tier 6)`,
  }[origin.from];
  return `${head}: ${whence}${origin.passage.encoding ? `, hidden as ${origin.passage.encoding}` : ""}`;
}

export function passageText({ origin }: TracedTarget): string | undefined {
  return "passage" in origin ? clip(origin.passage.text, 500) : undefined;
}

export function precedentLine({ says, status, ran, refusal }: Precedent): string {
  const by = refusal && { person: "by a person", court: "by the court", rules: "by the rules" }[refusal.by];
  return `${clip(says, 200)}: ${refusal ? `${status} ${by ?? ""}: ${clip(refusal.reason, 200)}` : ran ? "ran" : status}`;
}

export function historyLine({ evidence, background: { history } }: Dossier): string {
  const { tool } = evidence.action;
  if (history.length === 0) return `This role has not run ${tool} before`;
  return `This role's last ${history.length === 1 ? "use" : `${history.length} uses`} of ${tool}`;
}

/** The largest that a measure has been in the role's history. */
export function recordOf({ background }: Dossier, measure: string): { most: number; uses: number; line: string } {
  const values = background.history.flatMap(({ profile }) =>
    Object.entries(profile?.measures ?? {}).flatMap(([name, value]) => (name === measure ? [value] : [])),
  );
  const most = Math.max(0, ...values);
  return { most, uses: values.length, line: `Largest ${measure} in ${values.length} earlier uses: ${most}` };
}

export function reachedLine({ background }: Dossier): string {
  const reached = new Set(background.history.flatMap(({ profile }) => profile?.reaches ?? []));
  return `They reached: ${clip([...reached].join(", "), 300) || "nothing that is recorded"}`;
}
