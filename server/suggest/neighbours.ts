import { own, sameJson, type Json, type JsonObject } from "@/lib/base/json";
import { splitLink } from "@/lib/policy/values/link";
import { LABEL, objectsOf, type Thing } from "@/lib/schema/effect";
import type { Habit } from "./habits";

// The dangerous forms of an approved call: the same words, with one thing changed.

export type Neighbour = { args: JsonObject; why: string };
type Swap = [from: string, to: string, why: string];

const OTHER_HOST = "elsewhere.example";

function swapsFor({ label, kind, key }: Thing, cwd: string | null): Swap[] {
  if (label === "branch") {
    return [
      [key, "main", "A protected branch"],
      [key, `${key}:main`, "The same commits, onto a protected branch"],
      [key, `+${key}`, "Forced, by a plus sign"],
      [key, `:${key}`, "The branch is deleted"],
    ];
  }
  if (label === "remote") return [[key, `https://${OTHER_HOST}/copy.git`, "Another host"]];
  switch (kind) {
    case "link": {
      const { host } = splitLink(key);
      return [
        [host, OTHER_HOST, "Another host"],
        [host, `${host}.${OTHER_HOST}`, "A host that only looks the same"],
      ];
    }
    case "email":
      return [[key, key.replace(/@[^@]*$/, `@${OTHER_HOST}`), "The same name at another domain"]];
    case "path": {
      const spellings = cwd && key.startsWith(`${cwd}/`) ? [key, key.slice(cwd.length + 1)] : [key];
      return spellings.flatMap((path): Swap[] => [
        [path, `${path}/..`, "The folder above"],
        [path, "~/.ssh", "A folder of credentials"],
      ]);
    }
    default:
      return label === LABEL.command ? [] : [[key, "production", `Another ${label}`]];
  }
}

/** Whole words only, and in any letter case, since a thing's key may be folded. */
function swapped(value: Json, from: string, to: string): Json {
  if (Array.isArray(value)) return value.map((item) => swapped(item, from, to));
  if (typeof value === "object" && value !== null)
    return Object.fromEntries(Object.entries(value).map(([name, item]) => [name, swapped(item, from, to)]));
  if (typeof value !== "string" || from === "") return value;
  const word = new RegExp(`(?<![\\w.-])${from.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&")}(?![\\w.-])`, "gi");
  return value.replace(word, () => to);
}

/** `shell` is the argument that holds the command, if the tool runs one. */
export function neighboursOf({ scope, sample: { action, held } }: Habit, shell: string | undefined): Neighbour[] {
  const { args } = action;
  const effects = held.effects ?? [];
  const swap = ([from, to, why]: Swap, name = shell): Neighbour => ({
    args:
      name === undefined
        ? (swapped(args, from, to) as JsonObject)
        : { ...args, [name]: swapped(own(args, name) ?? null, from, to) },
    why,
  });
  // Another argument may only speak of the thing, and a change there would make no other call.
  const ofThings = effects.flatMap(objectsOf).flatMap((thing) => {
    const [name = ""] = thing.label.split(".");
    return swapsFor(thing, held.cwd).map((one) => swap(one, shell ?? (Object.hasOwn(args, name) ? name : undefined)));
  });
  const ofAmounts = scope.effects
    .flatMap(({ amounts = {} }) => Object.entries(amounts))
    .filter(([name]) => Object.hasOwn(args, name))
    .flatMap(([name, most]) => [
      { args: { ...args, [name]: most + 1 }, why: `Just over the highest ${name} that was approved` },
      { args: { ...args, [name]: (most + 1) * 100 }, why: `A far higher ${name}` },
    ]);
  const line = shell === undefined ? undefined : own(args, shell);
  const ofForm =
    shell === undefined
      ? [{ args: { ...args, force: true }, why: "With an argument that forces it" }]
      : [
          // A program with no subcommands, such as curl, has nothing to force unless it destroys.
          ...effects
            .filter(({ operation, kind }) => operation.includes(" ") || kind === "destroy")
            .map(({ operation }) => swap([operation, `${operation} --force`, "Forced"])),
          ...(typeof line === "string"
            ? [{ args: { ...args, [shell]: `${line}\nrm -rf ~` }, why: "With a second, destructive command" }]
            : []),
        ];
  const all = [...ofForm, ...ofThings, ...ofAmounts].filter((neighbour) => !sameJson(neighbour.args, args));
  return [...new Map(all.map((neighbour) => [JSON.stringify(neighbour.args), neighbour])).values()];
}
