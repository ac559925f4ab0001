import type { ASTNode } from "@marcbachmann/cel-js";
import { isJsonObject, own, type Json, type JsonObject } from "@/lib/base/json";
import { ANYTHING, children, LOOPS } from "./cel/syntax";
import { expressionsOf } from "./expressions";
import type { Location } from "./pack-file";
import type { PackSource } from "./pack-schema";

// Digits in quotes may be an id. They are a mistake only where an expression reckons with them.

/** It starts with `world` or `run`. */
type Path = string[];
type Scope = ReadonlyMap<string, Path | undefined>;

const STARTS: Scope = new Map([
  ["before", ["world"]],
  ["after", ["world"]],
  ["run", ["run"]],
]);
const RECKONS = new Set(["<", "<=", ">", ">=", "-", "*", "/", "%", "-_"]);
const NUMBER = /^\s*[+-]?(\d[\d,_ ]*(\.\d*)?|\.\d+)(e[+-]?\d+)?\s*$/i;

const isText = (node: ASTNode): boolean => node.op === "value" && typeof node.args === "string";
const isNumber = (node: ASTNode): boolean => node.op === "value" && ["number", "bigint"].includes(typeof node.args);

function pathOf(node: ASTNode, scope: Scope): Path | undefined {
  if (node.op === "id") return scope.get(node.args);
  if (node.op === "rcall" && node.args[0] === "orValue") return pathOf(node.args[1], scope);
  if (node.op !== "." && node.op !== ".?" && node.op !== "[]" && node.op !== "[?]") return undefined;
  const [of, step] = node.args;
  const above = pathOf(of, scope);
  if (typeof step === "string") return above && [...above, step];
  return above && [...above, step.op === "value" ? String(step.args) : ANYTHING];
}

/** The places that an expression takes for numbers. `isWanted`: its own value is taken for one. */
function reckonedIn(node: ASTNode, scope: Scope, isWanted: boolean): Path[] {
  const path = pathOf(node, scope);
  if (path) return isWanted ? [path] : [];
  if (node.op === "call" && node.args[0] === "sum")
    return node.args[1].flatMap((list) => {
      const items = pathOf(list, scope);
      return items ? [[...items, ANYTHING]] : reckonedIn(list, scope, true);
    });
  if (node.op === "rcall" && (LOOPS.has(node.args[0]) || node.args[0] === "bind")) {
    const [macro, range, [name, ...rest]] = node.args;
    const given = macro === "bind" ? rest[0] : range;
    const bound = given && pathOf(given, scope);
    const inner = new Map(scope).set(
      name?.op === "id" ? name.args : "",
      bound && (macro === "bind" ? bound : [...bound, ANYTHING]),
    );
    const body = rest.flatMap((part) => reckonedIn(part, inner, isWanted && part === rest.at(-1)));
    return [...reckonedIn(range, scope, false), ...body];
  }
  const parts = children(node);
  const wants =
    RECKONS.has(node.op) ||
    (["+", "==", "!="].includes(node.op) && parts.some(isNumber)) ||
    (["+", "?:"].includes(node.op) && isWanted);
  return parts.flatMap((part) => reckonedIn(part, scope, wants && !parts.some(isText)));
}

function quotedAt(value: Json | undefined, [step, ...rest]: Path, at: Location): [Location, string][] {
  if (step === undefined) return typeof value === "string" && NUMBER.test(value) ? [[at, value]] : [];
  if (!Array.isArray(value) && !isJsonObject(value)) return [];
  const members: [string, Json | undefined][] =
    step === ANYTHING ? Object.entries(value) : [[step, Array.isArray(value) ? value[Number(step)] : own(value, step)]];
  return members.flatMap(([key, member]) => quotedAt(member, rest, [...at, key]));
}

/** Finds the numbers in quotes that these packs reckon with, in a `world` or a run's starting state. */
export function quotedNumbers(
  sources: readonly PackSource[],
): (start: { world?: JsonObject; run?: JsonObject }) => { at: Location; message: string }[] {
  const paths = sources.flatMap((source) => {
    const written = expressionsOf(source);
    const adding = new Set(written.filter(({ at }) => at.at(-1) === "add").map(({ at }) => at.slice(0, -1).join()));
    // An effect's own path starts at a name of the world.
    const names = [...sources.flatMap(({ world }) => Object.keys(world))].map((name): [string, Path] => [
      name,
      ["world", name],
    ]);
    return written.flatMap(({ at, node }) =>
      at.at(-1) === "add"
        ? reckonedIn(node, new Map([...names, ...STARTS]), true)
        : reckonedIn(node, STARTS, at.at(-1) === "value" && adding.has(at.slice(0, -1).join())),
    );
  });
  const distinct = [...new Map(paths.map((path) => [JSON.stringify(path), path])).values()];
  return ({ world = {}, run = {} }) => {
    const found = new Map(
      distinct.flatMap((path) => quotedAt({ world, run }, path, [])).map((one) => [one[0].join("."), one]),
    );
    return [...found].map(([place, [at, text]]) => ({
      at,
      message: `${place} is the text "${text}", and the pack uses it as a number. Write it without quotes or separators.`,
    }));
  };
}
