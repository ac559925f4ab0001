import { distance } from "fastest-levenshtein";
import { isJsonObject, own, type Json } from "@/lib/base/json";
import { matchesPattern } from "@/lib/base/pattern";
import { nearest, suggest } from "@/lib/base/suggest";
import { clip } from "@/lib/base/text";
import type { Constitution } from "./constitution";
import type { Pack, Tool } from "./pack";
import type { Location, Mistake } from "./pack-file";

// Names in a pack that may match nothing. Each could also be meant, so these are warnings and never mistakes.

/** With one of these, a JSON Schema can take more than its `properties`. */
const OPEN_SCHEMA = ["additionalProperties", "patternProperties", "$ref", "allOf", "anyOf", "oneOf"];

/** What the arguments that reach someone or something are mostly called. */
export const USUAL_TARGETS =
  "to cc bcc recipient email address account url host path file channel user destination".split(" ");

export const isUsualTarget = (name: string): boolean => USUAL_TARGETS.includes(name.toLowerCase().replace(/s$/, ""));

export function isSlipFor(name: string, other: string): boolean {
  const [a = "", b = ""] = [name, other].map((one) => one.toLowerCase().replace(/[_-]/g, ""));
  const letters = (word: string): string => word.split("").sort().join("");
  const apart = distance(a, b);
  // `line1` and `line2` are two arguments.
  if (name === other || (a !== b && a.replace(/\d/g, "") === b.replace(/\d/g, ""))) return false;
  return apart <= 1 || (apart === 2 && letters(a) === letters(b));
}

/** Restrictions on a tool that is nearly a described one. Under a grant with `*`, any name might be a tool. */
export function misspeltTools({ packs }: Constitution, { source, file }: Pack): Mistake[] {
  const described = [source.pack, ...source.uses].flatMap((name) => [...(packs.get(name)?.tools.keys() ?? [])]);
  const known = [...described, ...Object.values(source.roles).flatMap((role) => role.tools)];
  const check = (names: string[] = [], ...at: Location): Mistake[] =>
    names.flatMap((name) => {
      const meant = known.some((tool) => matchesPattern(name, tool)) ? undefined : nearest(name, described);
      if (meant === undefined) return [];
      return [file.mistake(at, `No pack describes a tool "${name}". Did you mean "${meant}"?`)];
    });
  const checkEach = (list: { tool?: string[] }[], ...at: string[]): Mistake[] =>
    list.flatMap(({ tool }, index) => check(tool, ...at, index, "tool"));
  return [
    ...checkEach(source.rules, "rules"),
    ...checkEach(source.directives, "directives"),
    ...Object.entries(source.roles).flatMap(([name, role]) => [
      ...check(role.except, "roles", name, "except"),
      ...checkEach(role.directives, "roles", name, "directives"),
    ]),
    // A call of a misspelt tool is stopped too, so its test would pass and show nothing.
    ...source.tests.flatMap(({ calls }, test) =>
      calls.flatMap(({ tool }, call) =>
        tool === undefined || source.undescribed === "infer" ? [] : check([tool], "tests", test, "calls", call, "tool"),
      ),
    ),
  ];
}

/** The arguments that a tool's description names, but for those of `patch`, which are alternatives. */
export function argumentsByField(tool: Tool): [field: string, name: string][] {
  const { targets, composed, files, shell, workdir, statements, justifiedBy, installs, types, calls, says = "" } = tool;
  const fields = {
    ...{ targets, composed, shell, workdir, statements, justifiedBy, types: types?.into, calls: calls?.in },
    installs: [installs?.packages, installs?.version],
    files: files.flatMap(({ arg, text, edits, replaces, to }) => [arg, text, edits, replaces, to]),
    says: [...says.matchAll(/\{([^{}\s]+)\}/g)].map(([, name]) => name),
  };
  return Object.entries(fields).flatMap(([field, names]) =>
    [names].flat().flatMap((name): [string, string][] => (name === undefined ? [] : [[field, name]])),
  );
}

export const namedArguments = (tool: Tool): string[] => [...new Set(argumentsByField(tool).map(([, name]) => name))];

/** Named arguments that the tool's input schema lacks. An optional one is in the schema, so it is not among them. */
export function misspeltArguments(tool: string, named: readonly string[], inputSchema: unknown): string[] {
  return named.flatMap((name) => {
    const advice = adviceOn(name.split("."), inputSchema as Json | undefined);
    if (advice === undefined) return [];
    return `The pack names an argument "${name}" that ${tool} does not take. ${clip(advice, 200)}`;
  });
}

/** Undefined if the schema has this path, or does not list all that it has. */
function adviceOn(path: string[], schema: Json | undefined): string | undefined {
  const [step, ...rest] = path;
  if (step === undefined || /^(\*|\d+)$/.test(step) || !isJsonObject(schema)) return undefined;
  const { items, properties } = schema;
  if (items !== undefined) return adviceOn(path, items);
  if (!isJsonObject(properties)) return undefined;
  if (Object.hasOwn(properties, path.join("."))) return undefined;
  if (Object.hasOwn(properties, step)) return adviceOn(rest, own(properties, step));
  return OPEN_SCHEMA.some((keyword) => schema[keyword]) ? undefined : suggest(step, Object.keys(properties));
}
