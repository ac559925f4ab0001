import type { Candidate } from "@/lib/core/candidate";
import { keysOf, labelOf, leavesOf } from "@/lib/origin/result";
import { isUnder } from "@/lib/origin/targets";

/** Text that an action puts somewhere, with what was there before. */
export type Outgoing = { to: "file" | "outside" | "program"; where: string; text: string; before: string };

/** What goes into files, scratch space aside. */
function intoFiles({ diff, binding, action }: Candidate): Outgoing[] {
  if (diff.files.length === 0) return [];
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
  const values = leavesOf(action.args).map(({ path, text }): Outgoing => {
    const where = labelOf(path);
    // An argument's name is context for a number.
    return { to, where, text: `${where}: ${text}`, before: "" };
  });
  return [...intoFiles(candidate), ...values, { to, where: "names", text: keysOf(action.args).join("\n"), before: "" }];
}

type Scanner = (text: string) => { kind: string; start: number; end: number }[];

/** What a scanner finds in the text and did not find there before, each value once. */
export function newlyFound({ text, before }: Outgoing, scan: Scanner): { kind: string; value: string }[] {
  const hits = scan(text);
  if (hits.length === 0) return [];
  const known = new Set(scan(before).map(({ start, end }) => before.slice(start, end)));
  const found = new Map(hits.map(({ kind, start, end }) => [text.slice(start, end), kind]));
  return [...found].flatMap(([value, kind]) => (known.has(value) ? [] : [{ kind, value }]));
}

/** Enough for an approver to act on; a thousand would only bury the rest. */
export const MAX_FINDINGS = 20;
