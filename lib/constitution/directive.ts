import { splitLink } from "@/lib/origin/link";
import type { Directive } from "@/lib/origin/origin";
import { foldPhrase, valueOf, type Value } from "@/lib/origin/value";
import { resolvePath } from "@/lib/world/path";
import type { DirectiveSource } from "./pack-schema";
import { matchesPattern } from "./pattern";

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
  value: Value,
  cwd: string | null,
): Directive | undefined {
  return directives
    .filter((directive) => matchesPattern(directive.tool, tool) && matchesTarget(directive.target, value, cwd))
    .reduce<Directive | undefined>((best, next) => (!best || outranks(next, best) ? next : best), undefined);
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
