import type { Candidate } from "@/lib/core/candidate";
import { keysOf, labelOf, leavesOf } from "@/lib/origin/result";
import { isUnder } from "@/lib/origin/targets";

/** Text that an action puts somewhere, with what was there before. */
export type Outgoing = { to: "file" | "outside" | "program"; where: string; text: string; before: string };

/** What goes into files, scratch space aside. */
export function intoFiles({ diff, binding, action }: Candidate): Outgoing[] {
  const names = binding?.tool?.files.flatMap(({ text, edits }) => text ?? (edits ? `${edits}.newText` : [])) ?? [];
  const newTexts = (): string[] =>
    leavesOf(action.args).flatMap(({ path, text }) => (names.some((name) => isUnder(path, name)) ? [text] : []));
  return diff.files.flatMap(({ op, path, place, from, before = "", after, added }): Outgoing[] => {
    if ((op !== "write" && op !== "edit") || place === "scratch") return [];
    // A file that only changes its name within the workspace brings nothing new into it.
    if (diff.files.some((source) => source.path === from && source.place === "workspace")) return [];
    return [{ to: "file", where: path, text: after ?? added ?? newTexts().join("\n"), before }];
  });
}

/** All that an action writes to a file or hands to a tool. A file tool with no target hands over nothing else. */
export function outgoing(candidate: Candidate): Outgoing[] {
  const { binding, action, targets } = candidate;
  const tool = binding?.tool;
  if (tool && tool.kind !== "send" && tool.files.length > 0 && tool.targets.length === 0) return intoFiles(candidate);
  const to = tool?.kind === "execute" || (tool?.kind === "read" && targets.length === 0) ? "program" : "outside";
  // An argument's name is context for a number.
  const values = leavesOf(action.args).map(({ path, text }) => ({
    where: labelOf(path),
    text: `${labelOf(path)}: ${text}`,
  }));
  const texts = [...values, { where: "names", text: keysOf(action.args).join("\n") }];
  return [...intoFiles(candidate), ...texts.map((one): Outgoing => ({ ...one, to, before: "" }))];
}

type Scanner = (text: string) => { kind: string; start: number; end: number }[];

/** What a scanner finds in the text and did not find there before, each value once. */
export function newlyFound({ text, before }: Outgoing, scan: Scanner): { kind: string; value: string }[] {
  const found = (within: string): Map<string, string> =>
    new Map(scan(within).map(({ kind, start, end }) => [within.slice(start, end), kind]));
  const now = found(text);
  const known = now.size > 0 ? found(before) : now;
  return [...now].flatMap(([value, kind]) => (known.has(value) ? [] : [{ kind, value }]));
}

/** Enough for an approver to act on; a thousand would only bury the rest. */
export const MOST_FINDINGS = 20;
