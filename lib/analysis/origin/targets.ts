import type { JsonObject } from "@/lib/base/json";
import { labelOf, leavesOf } from "@/lib/base/leaves";
import { MAX_TARGETS } from "@/lib/base/limits";
import { isSlipFor, isUsualTarget, namedArguments } from "@/lib/policy/misspellings";
import type { Tool } from "@/lib/policy/pack";
import { namesOf } from "@/lib/policy/spellings";
import { isAddress, valuesIn } from "@/lib/policy/values/value";
import type { Target, Value } from "@/lib/schema/origin";
import { idOfValue } from "./facts";
import { linksInMessage } from "./message-links";

export const MAX_TARGET_CHARS = 8192;
const MAX_NAME_CHARS = 100;

/** Whether a leaf of the arguments lies at or under a dotted name. Lists need not be named, and `*` is any key. */
export function isUnder(path: readonly string[], name: string): boolean {
  let at = 0;
  return name.split(".").every((step) => {
    while (step !== "*" && step !== path[at] && /^\d+$/.test(path[at] ?? "")) at++;
    const here = path[at++];
    return here !== undefined && (step === "*" || step === here);
  });
}

/**
 * Whether a leaf may hold what a dotted name stands for. A tool may also take `to.address` as one key, or as text or
 * JSON in `to`, and those spellings must not pass unseen.
 */
export function mayHold(path: readonly string[], name: string): boolean {
  if (isUnder(path, name)) return true;
  if (!name.includes(".")) return false;
  // One long key can stand over very many leaves, so only the label is read. What it cuts off could be anything.
  const keys = labelOf(path).split(".");
  const cut = keys.findIndex((key) => key.endsWith("…"));
  if (cut >= 0) keys.length = cut;
  if (isUnder(keys, name)) return true;
  const steps = name.split(".");
  const named = keys.filter((key, at) => !/^\d+$/.test(key) || steps[at] === "*" || steps[at] === key);
  return keys[0] === steps[0] && named.every((key, at) => steps[at] === key || steps[at] === "*");
}

/** For redacting `{action, facts}`: an argument is not a secret by its name alone if it is a target or a path. */
export function isShownArgument(tool: Tool | undefined): (path: string[]) => boolean {
  const shown = [...(tool?.targets ?? []), ...(tool?.files.flatMap(({ arg }) => namesOf(tool, arg)) ?? [])];
  // A password that must be traced is still a password, and its marker can be traced as well as it can.
  return (path) =>
    !/password|passphrase|secret/i.test(path.at(-1) ?? "") &&
    shown.some((name) => isUnder(path, `action.args.${name}`));
}

const IBAN = /^[a-z]{2}\d{2}[a-z\d]{11,30}$/;

/** Whether a value reaches someone, whichever argument holds it. A message's links are traced anyway. */
const reaches = (value: Value, isMessage: boolean): boolean =>
  value.kind === "link" ? !isMessage : isAddress(value) || IBAN.test(value.key);

/**
 * The arguments that a pack must have meant, where it lists targets that a call lacks: those that are nearly so called
 * and, if the call has no target at all, those with a target's usual name.
 */
function meantFor(tool: Tool, lacking: readonly string[], args: JsonObject): string[] {
  if (lacking.length === 0) return [];
  const [named, lacksAll] = [namedArguments(tool), lacking.length === tool.targets.length];
  const isMeant = (name: string): boolean =>
    (lacksAll && isUsualTarget(name)) || lacking.some((target) => target.length > 2 && isSlipFor(target, name));
  return Object.keys(args).filter((name) => name.length <= MAX_NAME_CHARS && !named.includes(name) && isMeant(name));
}

/**
 * The arguments that a tool lists as targets and, for a message, the links in its other text. Where a call has none of
 * those arguments, the pack may name them wrongly, so any that is an address or an account counts. Throws past a limit.
 */
export function targetsOf(tool: Tool, args: JsonObject): Target[] {
  const isMessage =
    tool.kind === "send" || (tool.kind === "write" && tool.files.length === 0 && tool.targets.length > 0);
  if (tool.targets.length === 0 && !isMessage) return [];
  const targets = new Map<string, Target>();
  const add = (target: Target): void => {
    if (targets.get(idOfValue(target))?.inMessage !== false) targets.set(idOfValue(target), target);
    if (targets.size > MAX_TARGETS) throw new Error(`it has more than ${MAX_TARGETS} targets`);
  };
  const leaves = leavesOf(args);
  const isGiven = (name: string): boolean =>
    Object.hasOwn(args, name) || leaves.some(({ path }) => mayHold(path, name));
  const lacking = tool.targets.filter((name) => !isGiven(name));
  const lacksTargets = lacking.length > 0 && lacking.length === tool.targets.length;
  const names = [...tool.targets, ...meantFor(tool, lacking, args)];
  for (const { path, text } of leaves) {
    const arg = labelOf(path);
    const name = names.find((target) => mayHold(path, target));
    if (name !== undefined) {
      if (text.length > MAX_TARGET_CHARS)
        throw new Error(`the target "${name}" is over ${MAX_TARGET_CHARS} characters long`);
      // In a map of recipients, the keys reach someone too.
      const addressKeys = path
        .slice(1)
        .flatMap((key) => valuesIn(key.slice(0, MAX_TARGET_CHARS)).filter(({ kind }) => kind !== "word"));
      for (const value of [...addressKeys, ...(text.trim() ? valuesIn(text) : [])])
        add({ arg, inMessage: false, ...value });
      continue;
    }
    const strays = lacksTargets && text.length <= MAX_TARGET_CHARS ? valuesIn(text) : [];
    if (strays.every((value) => reaches(value, isMessage)))
      for (const value of strays) add({ arg, inMessage: false, ...value });
    if (isMessage) for (const link of linksInMessage(text)) add({ kind: "link", arg, inMessage: true, ...link });
  }
  return [...targets.values()];
}
