import { ANY_NUMBER_OF_USES, UNTIL_REVOKED } from "@/lib/base/limits";
import { clip, count } from "@/lib/base/text";
import { LABEL } from "@/lib/schema/effect";
import { describeAmount, describeThing, nounOf } from "@/lib/schema/effect-wording";
import type { MotionOf, WaivedEffect, WaivedThing, WaiverScope } from "@/lib/schema/statement";
import { widenableIn } from "./waiver-choices";
import { canRecur } from "./waiver-scope";

// A waiver in words: the same on the pages, in the terminal and in the API.

type Terms = WaiverScope & Pick<MotionOf<"waive">, "uses" | "expiresAt" | "case">;

const MAX_IN_SENTENCE = 5;
const MAX_KEY_CHARS = 200;

export function describeWaiver(waiver: Terms): string {
  const { role, server, rules, uses, expiresAt } = waiver;
  const tool = server === undefined ? waiver.tool : `${waiver.tool} of ${server}`;
  const times = uses === 1 ? "once" : uses === ANY_NUMBER_OF_USES ? "any number of times" : `${uses} times`;
  return (
    `Let the role ${role} call ${tool} ${times} despite ${rules.join(", ")}, ` +
    `${describeWhat(waiver)}, in ${describeWhere(waiver)}, until ${describeEnd(expiresAt)}`
  );
}

export const describeEnd = (expiresAt: string): string =>
  expiresAt === UNTIL_REVOKED ? "it is revoked" : `${expiresAt.slice(0, 16).replace("T", " ")} UTC`;

export function describeUses({ status, uses, used }: { status: string; uses: number; used: number }): string {
  if (uses === ANY_NUMBER_OF_USES) return `Used ${used === 1 ? "once" : count(used, "time")}`;
  return status === "live" ? `${uses - used} of ${count(uses, "use")} left` : `${used} of ${uses} used`;
}

function describeWhat({ effects, targets, case: origin }: Terms): string {
  const on = targets && `on ${targets.map((target) => clip(target, MAX_KEY_CHARS)).join(", ")}`;
  if (!effects) {
    if (origin === null) return on ?? "on any target";
    return `for the action of ${origin}${on ? `, or ${on} with no other thing or amount` : " alone"}`;
  }
  const shown = effects.slice(0, MAX_IN_SENTENCE).map((effect) => describeWaived(effect, MAX_KEY_CHARS));
  const more = effects.length > shown.length ? [`${effects.length - shown.length} more`] : [];
  return `only for ${[...shown, ...more].join(" and ")}${on ? `, ${on}` : ""}`;
}

export function describeWhere({ run, workspace }: Pick<Terms, "run" | "workspace">): string {
  if (run !== null) return `the run ${run}`;
  if (workspace === undefined) return "any run";
  return workspace === null ? "any run that has no workspace" : `any run in ${workspace}`;
}

/** Such as `git push (remote “origin”, any branch)`. */
export function describeWaived(effect: WaivedEffect, longest = Infinity): string {
  const { operation, on, amounts = {}, forced, bulk, carries = [] } = effect;
  const parts = [
    ...on.map((thing) => describeListed(thing, longest)),
    ...Object.entries(amounts).map(([name, most]) => `${name} up to ${describeAmount(most)}`),
    ...(forced ? ["forced"] : []),
    ...(bulk ? ["in bulk"] : []),
    ...new Set(carries.flatMap((carried) => CARRYING[carried.split(":")[0] ?? ""] ?? [])),
  ];
  return parts.length > 0 ? `${operation} (${parts.join(", ")})` : operation;
}

const CARRYING: Record<string, string> = {
  credential: "with what may be a credential",
  "personal-data": "with personal data",
  "machine-detail": "with details of the machine",
  "dictated-text": "with text from read content",
  "unread-download": "from an unread download",
};

function describeListed(thing: WaivedThing, longest: number): string {
  if ("key" in thing) return describeThing({ ...thing, key: clip(thing.key, longest) });
  return thing.pattern === "*"
    ? `any ${nounOf(thing.label)}`
    : `any ${nounOf(thing.label)} like ${clip(thing.pattern, longest)}`;
}

const MAX_EXAMPLES = 3;

/** What would still be held, by example. */
export function stillHeld(waiver: Pick<Terms, "effects" | "server" | "run" | "workspace">): string[] {
  const { effects = [], run, workspace } = waiver;
  const others = effects.flatMap((effect) => {
    const { operation, amounts = {} } = effect;
    if (!canRecur(effect)) return [`${operation} again, since what it touches is not known until it runs`];
    const things = widenableIn(effect).flatMap((thing) => {
      if (thing.label === LABEL.command) return ["Any other command line"];
      if ("key" in thing) return [`${operation} with another ${nounOf(thing.label)}`];
      return thing.pattern === "*"
        ? []
        : [`${operation} with any ${nounOf(thing.label)} that is not like ${thing.pattern}`];
    });
    const above = Object.entries(amounts).map(
      ([name, most]) => `${operation} with ${name} above ${describeAmount(most)}`,
    );
    return [...above, ...things];
  });
  return [
    ...[...new Set(others)].slice(0, MAX_EXAMPLES),
    "The same with other options, or any other operation that is held, even in the same call",
    ...(waiver.server === undefined ? [] : ["The same on another server"]),
    ...(run !== null ? ["The same in another run"] : []),
    ...(workspace === undefined
      ? []
      : [`The same in ${workspace === null ? "a" : "another"} workspace, or by another role`]),
  ];
}
