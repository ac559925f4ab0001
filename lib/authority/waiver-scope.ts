import { own, sameJson } from "@/lib/base/json";
import { matchesPattern } from "@/lib/base/pattern";
import { matchesTarget } from "@/lib/policy/directive";
import type { Risk } from "@/lib/schema/action";
import { COURT, isLasting, PIN_RULE, type Decision } from "@/lib/schema/decision";
import {
  isCheckedOut,
  isKnownThing,
  LABEL,
  objectsOf,
  reachSchema,
  WHOLE_CALL,
  type Effect,
  type Thing,
} from "@/lib/schema/effect";
import type { Value } from "@/lib/schema/origin";
import type { HeldEffect, Hold, Holding } from "@/lib/schema/records/cases";
import { routingOf } from "@/lib/schema/routing";
import type { Signed, WaivedEffect, WaivedThing, WaiverScope } from "@/lib/schema/statement";

// What a held case asks of a waiver, and whether a waiver's scope answers it.

export type HeldCase = Holding & {
  id: string;
  role: string;
  tool: string;
  server?: string;
  run: string;
  risk: Risk;
  digest: string;
  cwd: string | null;
};

/** A decision with no effects gives just what the first version of the core stored. */
export function holdingOf({ findings, targets, diff, passkeys, effects }: Decision): Holding {
  const holds = findings.filter(({ effect }) => effect === "hold");
  const paths = diff.files.map(({ path }): Value => ({ kind: "path", key: path }));
  const held = new Set(holds.flatMap(({ about = [] }) => about));
  return {
    holds: holds.map((hold) => {
      const { rule, approvals, condition, about } = hold;
      return { rule, approvals, condition, about, ...routingOf(hold) };
    }),
    reaches: [...targets.map(({ kind, key }) => ({ kind, key })), ...paths],
    passkeys,
    ...(holds.some(isLasting) && { lasting: true as const }),
    effects: effects?.flatMap((effect, index) => (held.has(index) ? [heldEffectOf(effect, index)] : [])),
  };
}

export function heldEffectOf(
  { operation, kind, reach, on, amounts, forced, bulk, carries }: Effect,
  index: number,
): HeldEffect {
  const things = on.map(({ label, kind, key }) => ({ label, kind, key }));
  const carried = carries && [
    ...new Set(carries.map(({ what, key }) => (key === undefined ? what : `${what}:${key}`))),
  ];
  return { index, operation, kind, reach, on: things, amounts, forced, bulk, carries: carried };
}

/** These holds are about what a waiver's signers cannot have seen: a changed definition, or the court's objection. */
export const isWaivable = (rule: string): boolean => rule !== PIN_RULE && rule !== COURT;

/**
 * The narrowest scope that lets this case through: its run, its holds and their effects. For a decision that lists
 * no effects its targets stand in, and a leading `=` keeps an agent's wildcard in one literal.
 */
export function scopeLike(held: Holding & Pick<HeldCase, "role" | "tool" | "server" | "run">): WaiverScope {
  const { role, tool, server, run, holds, reaches, effects } = held;
  const rulesOf = (some: Hold[]): string[] => [...new Set(some.map(({ rule }) => rule))];
  const attests = [...new Set(holds.flatMap(({ condition }) => condition ?? []))];
  const scope = { role, tool, server, run, rules: rulesOf(holds), targets: null, attests };
  if (effects) {
    const holdsOn = (index: number): Hold[] => holds.filter(({ about }) => about?.includes(index));
    return {
      ...scope,
      effects: effects.map(({ index, ...effect }) => ({ ...effect, rules: rulesOf(holdsOn(index)) })),
    };
  }
  const targets = [...new Set(reaches.map(({ key }) => (/^=|\*/.test(key) ? `=${key}` : key)))];
  return targets.length > 0 ? { ...scope, targets } : scope;
}

/** A scope, with the case that it was made from, if any. `digest` is that case's, where it can be told. */
export type Waived = WaiverScope & { case: string | null; digest?: string };

/** Whether a waiver with this many signers lifts one hold of a case. Time and uses are not its concern. */
export function lifts(waiver: Waived, signers: number, held: HeldCase, hold: Hold): boolean {
  return (
    waiver.role === held.role &&
    waiver.tool === held.tool &&
    (waiver.server === undefined || waiver.server === held.server) &&
    (waiver.run === null || waiver.run === held.run) &&
    (waiver.workspace === undefined || waiver.workspace === held.cwd) &&
    waiver.rules.includes(hold.rule) &&
    isWaivable(hold.rule) &&
    (hold.approvals ?? 1) <= signers &&
    (hold.condition === undefined || waiver.attests.includes(hold.condition)) &&
    namesAllHeld(waiver, held, hold)
  );
}

function namesAllHeld(waiver: Waived, held: HeldCase, { rule, about = [] }: Hold): boolean {
  const { targets, effects: listed } = waiver;
  const isTarget = (value: Value): boolean =>
    targets?.some(
      (target) => target === `=${value.key}` || (!target.startsWith("=") && matchesTarget(target, value, held.cwd)),
    ) ?? false;
  if (targets && !held.reaches.every(isTarget)) return false;
  // All that the first version of the core asked, and all that its decisions can answer.
  if (!held.effects) return !listed && (!targets || held.reaches.length > 0);

  const places = new Set(about);
  const effects = held.effects.filter(({ index }) => places.has(index));
  if (effects.length === 0) return false;
  const isOwnCase = waiver.case === held.id;
  const isKnown = (things: Thing[]): boolean => things.every(isKnownThing);
  // A payload that is not known fits only a pattern, which a person chose.
  const isAimKnown = effects.every(({ on }) => isKnown(on.filter(({ label }) => label !== LABEL.payload)));
  if (listed) {
    const usable = listed.filter((one) => one.rules.includes(rule) && (isOwnCase || canRecur(one)));
    return (isOwnCase || isAimKnown) && effects.every((effect) => usable.some((one) => coversEffect(one, effect)));
  }
  if (isOwnCase || (waiver.digest === held.digest && effects.every(({ on }) => isKnown(on)))) return true;
  // Made from a case, and naming nothing, it says only that this one action was seen.
  if (!targets) return waiver.case === null;

  // A target is a path or an address, or was traced as one. A database or a branch may have a folder's name.
  const words = new Set(held.reaches.flatMap(({ kind, key }) => (kind === "word" ? key : [])));
  const isAimedAt = (thing: Value): boolean =>
    targets.includes("*") || ((thing.kind !== "word" || words.has(thing.key)) && isTarget(thing));
  const isNamed = (effect: HeldEffect): boolean => {
    // Nothing says how large its case's amounts were, or what else that named.
    if (waiver.case !== null && (effect.amounts || !effect.on.every(isAimedAt))) return false;
    const things = aimedAt(effect, held);
    return things.length > 0 && things.every(isAimedAt);
  };
  return isAimKnown && effects.every(isNamed);
}

/** What `targets` must match of an effect. Of a tool's own arguments, only those that its pack traces count. */
function aimedAt(effect: HeldEffect, { tool, reaches }: HeldCase): Value[] {
  if (effect.index !== WHOLE_CALL && effect.operation !== tool) return objectsOf(effect);
  return [...reaches, ...effect.on.filter(({ label }) => effect.kind === "run" && label === LABEL.command)];
}

/** False where one of its things is not known until it runs, as the branch behind `HEAD` is. It matches no later one. */
export const canRecur = ({ on }: WaivedEffect): boolean =>
  on.every((thing) => "pattern" in thing || (isKnownThing(thing) && !isCheckedOut(thing)));

const distance = (reach: Effect["reach"]): number => reachSchema.options.indexOf(reach);

/** The same operation on the same things, and in no way more. */
export function coversEffect(listed: WaivedEffect, effect: Omit<HeldEffect, "index">): boolean {
  if (listed.operation !== effect.operation || listed.kind !== effect.kind) return false;
  const { amounts = {}, carries = [] } = effect;
  const labels = new Set([...listed.on, ...effect.on].map(({ label }) => label));
  const under = <T extends { label: string }>(things: T[], label: string): T[] =>
    things.filter((thing) => thing.label === label);
  return (
    distance(effect.reach) <= distance(listed.reach) &&
    (!effect.forced || listed.forced === true) &&
    (!effect.bulk || listed.bulk === true) &&
    carries.every((carried) => listed.carries?.includes(carried)) &&
    sameJson(Object.keys(amounts).sort(), Object.keys(listed.amounts ?? {}).sort()) &&
    Object.entries(amounts).every(([name, amount]) => amount <= (own(listed.amounts, name) ?? -Infinity)) &&
    [...labels].every((label) => coversAll(label, under(listed.on, label), under(effect.on, label)))
  );
}

/** Words whose meaning no table gives. Their order and their number may decide what is done. */
export const isPositional = (label: string): boolean => label === "name" || label === "operand";

function coversAll(label: string, listed: WaivedThing[], things: Thing[]): boolean {
  if (isPositional(label))
    return listed.length === things.length && things.every((thing, at) => listed[at] && fits(listed[at], thing));
  // An option that is left out may be the one that made it safe.
  if (label === LABEL.option && !listed.every((one) => things.some((thing) => fits(one, thing)))) return false;
  return things.length > 0 && things.every((thing) => listed.some((one) => fits(one, thing)));
}

/** A key is never read as a pattern, so an agent cannot plant a wildcard. */
export function fits(listed: WaivedThing, thing: Value): boolean {
  if ("key" in listed) return listed.key === thing.key;
  if (listed.pattern === "*") return true;
  if (listed.kind !== thing.kind) return false;
  const isAddress = thing.kind === "link" || thing.kind === "email";
  return isAddress ? matchesTarget(listed.pattern, thing, null) : matchesPattern(listed.pattern, thing.key);
}

/** A signed waiver, or one that was imported: all that the broker, the verifier and the pages need of either. */
export type WaiverTerms = {
  says: string;
  reason: string;
  /** The case that it was made from. */
  case: string | null;
  /** What a reader must know of a waiver that rests on no signature. */
  caveat?: string;
  /** The ids of its signers, or of whoever imported it. */
  by: string[];
  signatures: Signed[];
  /** False once its terms have been erased. */
  isLegible: boolean;
  /** Whether the packs in force let it count for a role. */
  countsFor(role: string): boolean;
  lifts(held: HeldCase, hold: Hold, signers: number): boolean;
  /** For how many people it can stand in a case, as far as the case's header tells. */
  weightIn(
    header: Pick<HeldCase, "role" | "tool" | "server" | "run" | "risk"> & { rules: string[] },
    signers: number,
  ): number;
};
