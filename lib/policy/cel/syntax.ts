import type { ASTNode } from "@marcbachmann/cel-js";
import { compilePattern } from "./environment";

export const LOOPS = new Set(["all", "exists", "exists_one", "map", "filter"]);
/** These pass over the whole of a text or a list. */
const PASSES = new Set(["contains", "indexOf", "lastIndexOf", "lowerAscii", "upperAscii", "split", "join"]);

export function children(node: ASTNode): ASTNode[] {
  if (node.op === "value" || node.op === "id") return [];
  return [node.args].flat(3).filter((part): part is ASTNode => typeof part === "object");
}

/**
 * Prints an expression with guards around what an argument could turn against the gate: loops are metered,
 * division cannot yield NaN, and `matches` is bound to RE2, since the library's own backtracks.
 */
export function rewrite(node: ASTNode): string {
  const list = (nodes: ASTNode[]): string => nodes.map(rewrite).join(", ");
  switch (node.op) {
    case "value":
      return `(${node.input.slice(node.start, node.end)})`;
    case "id":
      return node.args;
    case ".":
    case ".?":
      return `${rewrite(node.args[0])}${node.op}${node.args[1]}`;
    case "[]":
    case "[?]":
      return `${rewrite(node.args[0])}${node.op.slice(0, -1)}${rewrite(node.args[1])}]`;
    case "call":
      if (node.args[0] === "timestamp") return `_timestamp(${list(node.args[1])})`;
      if (node.args[0] === "double") return `_finite(double(${list(node.args[1])}))`;
      return node.args[0] === "matches" ? rewriteMatch(node.args[1]) : `${node.args[0]}(${list(node.args[1])})`;
    case "/":
    case "%":
      return `_finite(${rewrite(node.args[0])} ${node.op} ${rewrite(node.args[1])})`;
    case "in":
      return `_in(${list(node.args)})`;
    case "rcall": {
      const [name, receiver, rest] = node.args;
      if (name === "matches") return rewriteMatch([receiver, ...rest]);
      if (/^get[A-Z]/.test(name)) {
        const time = rest.length > 0 ? `_inZone(${list([receiver, ...rest])})` : rewrite(receiver);
        return name === "getDayOfYear" ? `_dayOfYear(${time})` : `${time}.${name}()`;
      }
      // A field is charged as it is read. A loop's variable is read once, and may be searched many times.
      if (PASSES.has(name) && receiver.op === "id") return `_read(${rewrite(receiver)}).${name}(${list(rest)})`;
      return `${LOOPS.has(name) ? `_range(${rewrite(receiver)})` : rewrite(receiver)}.${name}(${list(rest)})`;
    }
    case "list":
      return `[${list(node.args)}]`;
    case "map":
      return `{${node.args.map(([key, value]) => `${rewrite(key)}: ${rewrite(value)}`).join(", ")}}`;
    case "?:":
      return `(${rewrite(node.args[0])} ? ${rewrite(node.args[1])} : ${rewrite(node.args[2])})`;
    case "!_":
    case "-_":
      return `(${node.op.charAt(0)}${rewrite(node.args)})`;
    default:
      return `(${rewrite(node.args[0])} ${node.op} ${rewrite(node.args[1])})`;
  }
}

function rewriteMatch([text, pattern]: ASTNode[]): string {
  if (!text || pattern?.op !== "value" || typeof pattern.args !== "string") {
    throw new Error("matches needs a pattern in quotes");
  }
  compilePattern(pattern.args);
  return `_matches(${rewrite(text)}, ${rewrite(pattern)})`;
}

/** `paid` for `after.paid`, `before.paid` or `after["paid"]`. */
export function rootNamedBy(node: ASTNode): string | undefined {
  if (node.op !== "." && node.op !== ".?" && node.op !== "[]") return undefined;
  const [world, name] = node.args;
  if (!isWorld(world)) return undefined;
  if (typeof name === "string") return name;
  return name.op === "value" && typeof name.args === "string" ? name.args : undefined;
}

const isWorld = (node: ASTNode): boolean => node.op === "id" && (node.args === "before" || node.args === "after");

/** Stands for whatever cannot be told from the text alone. */
export const ANYTHING = "*";

/** The top-level names of the world that an expression may read, leaving out the parts that `skip` accepts. */
export function rootsRead(node: ASTNode, skip?: (node: ASTNode) => boolean): string[] {
  if (skip?.(node)) return [];
  const root = rootNamedBy(node);
  if (root !== undefined) return [root];
  return isWorld(node) ? [ANYTHING] : children(node).flatMap((child) => rootsRead(child, skip));
}

export function mentions(node: ASTNode, names: readonly string[]): boolean {
  return node.op === "id" ? names.includes(node.args) : children(node).some((child) => mentions(child, names));
}

/** Whether a loop or `cel.bind` inside gives the name another meaning. */
export function rebinds(node: ASTNode, name: string): boolean {
  const binds = node.op === "rcall" && (LOOPS.has(node.args[0]) || node.args[0] === "bind");
  return (binds && node.args[2][0]?.args === name) || children(node).some((child) => rebinds(child, name));
}
