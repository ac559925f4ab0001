import type { Candidate } from "@/lib/core/candidate";
import { leavesOf } from "@/lib/origin/result";
import { isUnder } from "@/lib/origin/targets";

/** Text that an action puts somewhere, with what was there before. */
export type Outgoing = { to: "file" | "outside" | "program"; where: string; text: string; before: string };

/** What goes into files, scratch space aside. */
export function intoFiles({ diff, binding, action }: Candidate): Outgoing[] {
  const lists = binding?.tool?.files.flatMap(({ edits }) => edits ?? []) ?? [];
  const newTexts = (): string[] =>
    leavesOf(action.args).flatMap(({ path, text }) =>
      lists.some((list) => isUnder(path, `${list}.newText`)) ? [text] : [],
    );
  return diff.files.flatMap(({ op, path, place, from, before = "", after }): Outgoing[] => {
    if ((op !== "write" && op !== "edit") || place === "scratch") return [];
    // A file that only changes its name within the workspace brings nothing new into it.
    if (diff.files.some((source) => source.path === from && source.place === "workspace")) return [];
    return [{ to: "file", where: path, text: after ?? newTexts().join("\n"), before }];
  });
}

/** All that an action writes to a file or hands to someone else. A read hands over nothing unless it has a target. */
export function outgoing(candidate: Candidate): Outgoing[] {
  const { binding, action, targets } = candidate;
  const tool = binding?.tool;
  if (tool && tool.kind !== "send" && tool.files.length > 0) return intoFiles(candidate);
  if (tool?.kind === "read" && targets.length === 0) return [];
  const to = tool?.kind === "execute" ? "program" : "outside";
  const args = leavesOf(action.args).map(({ path, text }): Outgoing => {
    // The name is context for a number, and a map's keys are sent too.
    return { to, where: path.join("."), text: `${path.join(" ")}: ${text}`, before: "" };
  });
  return [...intoFiles(candidate), ...args];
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
