import { resolvePath } from "@/lib/base/path";
import { matchesPattern } from "@/lib/base/pattern";
import { isKnownThing, LABEL, objectsOf, type Effect, type Thing } from "@/lib/schema/effect";
import type { Directive, Value } from "@/lib/schema/origin";
import type { DirectiveSource } from "./pack-schema";
import { splitLink } from "./values/link";
import { foldPhrase, valueOf } from "./values/value";

export function directivesOf(sources: readonly DirectiveSource[], tier: Directive["tier"]): Directive[] {
  return sources.flatMap(({ permit, forbid, tool: tools = ["*"], because }) =>
    tools.flatMap((tool) =>
      (permit ?? forbid ?? []).map((target): Directive => ({
        effect: permit ? "permit" : "forbid",
        tier,
        tool,
        target,
        because,
      })),
    ),
  );
}

const literalLength = (pattern: string): number => pattern.replace(/^https?:\/\/(www\.)?|\*/gi, "").length;

/** For a pattern that names nothing in particular: `*`, `https://*`, `*@*`, `/*` or `*.com`. */
export function permitWarning(target: string, tool: string): string | undefined {
  const bare = wordsOfPattern(target)
    .join(" ")
    .replace(/^(?:https?|\*):\/\/(?:www\.)?/i, "");
  if (!bare.includes("*") || !/^(?:[*./@:~ ]+|[*.@]*\*\.(?:com|org|net|io|dev|app)[/*]*)$/i.test(bare))
    return undefined;
  const whose = tool === "*" ? "every tool" : tool;
  return `A permit for "${target}" vouches for any such target of ${whose}, even one that an attacker planted. Name the targets that you trust.`;
}

const rank = ({ tier, target, tool, effect }: Directive): number[] => [
  -tier,
  literalLength(target),
  literalLength(tool),
  effect === "forbid" ? 1 : 0,
];

function outranks(a: Directive, b: Directive): boolean {
  const theirs = rank(b);
  const difference = rank(a).map((mine, index) => mine - (theirs[index] ?? 0));
  const decisive = difference.find((one) => one !== 0);
  // Equals have the same effect. Choosing between them by text only keeps the record the same in any order.
  const text = ({ target, tool, because }: Directive): string => JSON.stringify([target, tool, because]);
  return decisive === undefined ? text(a) < text(b) : decisive > 0;
}

/** C-1: the higher tier wins, then the more specific target, then the more specific tool, then the forbid. */
export function resolve(
  directives: readonly Directive[],
  tool: string,
  subject: Value | Effect,
  cwd: string | null,
): Directive | undefined {
  const matches = (directive: Directive): boolean =>
    "operation" in subject ? matchesOperation(directive, subject, cwd) : matchesTarget(directive.target, subject, cwd);
  return directives
    .filter((directive) => matchesPattern(directive.tool, tool) && matches(directive))
    .reduce<Directive | undefined>((best, next) => (!best || outranks(next, best) ? next : best), undefined);
}

/** The words of a pattern for a command. Coding agents' own settings spell one as `Bash(git push:*)`. */
export function wordsOfPattern(target: string): string[] {
  const bare = /^\w+\((.*)\)$/s.exec(target.trim())?.[1] ?? target;
  return bare.trim().replace(/:\*$/, " *").split(/\s+/);
}

/** The words of a pattern that follow the operation's name. Nothing if it does not name this operation. */
export function wordsAfter(operation: string, target: string): string[] | undefined {
  const words = wordsOfPattern(target);
  // A bare star stands for every target, and was never meant to ask for every command.
  if (words[0]?.replace(/\*$/, "") !== operation.split(" ")[0]) return undefined;
  const length = words.findIndex((_, at) => matchesPattern(words.slice(0, at + 1).join(" "), operation)) + 1;
  return length === 0 ? undefined : words.slice(length);
}

/**
 * A pattern such as `git push*` or `git push origin fix-*` names an operation, and then options and things. A permit
 * that names things must name all of them, in their order. A forbid binds wherever those that it names may be among them.
 */
export function matchesOperation(
  { effect: stance, target }: Pick<Directive, "effect" | "target">,
  effect: Pick<Effect, "operation" | "on">,
  cwd: string | null,
): boolean {
  const named = wordsAfter(effect.operation, target)?.flatMap((word) => /^(-[^=]+)=(.+)$/.exec(word)?.slice(1) ?? word);
  if (!named) return false;
  const fits = (pattern: string, thing: Thing): boolean =>
    matchesPattern(pattern, thing.key) || matchesTarget(pattern, thing, cwd);
  if (stance === "forbid") {
    const mayFit = (pattern: string, thing: Thing): boolean =>
      !isKnownThing(thing) || fits(pattern, thing) || (pattern.startsWith("-") && matchesPattern(pattern, thing.label));
    return named.every((pattern) => pattern === "*" || effect.on.some((thing) => mayFit(pattern, thing)));
  }

  let objects = objectsOf(effect);
  if (!objects.every(isKnownThing)) return false;
  const operands: string[] = [];
  for (let word = named.shift(); word !== undefined; word = named.shift()) {
    const pattern = word;
    const values = objects.filter(({ label }) => label === pattern);
    if (!pattern.startsWith("-")) operands.push(pattern);
    else if (values.length > 0) {
      const value = named.shift() ?? "*";
      if (!values.every((thing) => fits(value, thing))) return false;
      objects = objects.filter((thing) => !values.includes(thing));
    } else if (!effect.on.some((thing) => thing.label === LABEL.option && fits(pattern, thing))) return false;
  }
  return matchesInOrder(operands, objects, fits);
}

function matchesInOrder(
  patterns: string[],
  things: Thing[],
  fits: (pattern: string, thing: Thing) => boolean,
): boolean {
  const last = patterns.at(-1) ?? "*";
  const fixed = last === "*" ? patterns.slice(0, -1) : patterns;
  if (!fixed.every((pattern, at) => things[at] && fits(pattern, things[at]))) return false;
  const final = things[fixed.length - 1];
  // `origin*` is that remote and whatever follows it, but `fix-*` is those branches and no other.
  const isOpen = last === "*" || last === `${final?.key ?? ""}*`;
  const isLike = ({ label }: Thing): boolean => label.split(" ")[0] === final?.label.split(" ")[0];
  return things.slice(fixed.length).every((thing) => fits(last, thing) || (isOpen && !isLike(thing)));
}

/** A star never crosses from a link's host into its path. A bare host stands for all its pages and mailboxes. */
export function matchesTarget(pattern: string, { kind, key }: Value, cwd: string | null): boolean {
  if (pattern === "*" || pattern === key) return true;
  switch (kind) {
    case "link":
      return matchesLink(pattern.includes("*") ? pattern : valueOf(pattern).key, key);
    case "email":
      return matchesPattern(pattern.toLowerCase(), pattern.includes("@") ? key : key.slice(key.lastIndexOf("@") + 1));
    case "path":
      return matchesPlace(pattern.startsWith("*") ? pattern : resolvePath(pattern, cwd), key);
    case "doi":
    case "word":
      if (pattern.startsWith("*/") && matchesPlace(foldPhrase(pattern), resolvePath(key, "/"))) return true;
      return pattern.includes("*") ? matchesPattern(foldPhrase(pattern), key) : valueOf(pattern).key === key;
  }
}

function matchesLink(pattern: string, key: string): boolean {
  const [wanted, link] = [splitLink(pattern), splitLink(key)];
  if (!matchesPattern(wanted.host.toLowerCase().replace(/^www\./, ""), link.host)) return false;
  if (wanted.port !== "" && !matchesPattern(wanted.port, link.port)) return false;
  const [path = ""] = link.rest.split("?");
  return matchesPattern(wanted.rest, link.rest) || matchesPlace(wanted.rest, path);
}

/** A place stands for all that is under it, and `docs/*` for `docs` itself. */
function matchesPlace(pattern: string, path: string): boolean {
  return matchesPattern(pattern, path) || matchesPattern(`${pattern.replace(/\/\*?$/, "")}/*`, `${path}/`);
}
