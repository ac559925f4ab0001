import { foldersAbove, isWithin } from "@/lib/base/path";
import { homeOf, mayHoldSecrets } from "@/lib/base/secret-paths";
import type { FileFact } from "@/lib/schema/action";
import type { FileChange } from "@/lib/schema/change";
import { marksOf } from "@/lib/schema/records/memory";
import type { CallContext, Located } from "./locate";
import { wasFound } from "./novelty";

// What stands to be lost when a change takes a file's content away, and what could bring it back.

export type Stake = Pick<FileChange, "undo" | "unsaved">;

/**
 * `discard`: what is there is meant to go, as in a deletion or a revert. `replace`: a whole new text is written, which
 * as often makes a new file. `rewrite`: a program changes the text in place.
 */
export type Taking = "discard" | "replace" | "rewrite";

/** `fact` describes the content that is at stake, as it was before the call. */
export function stakeOf(file: Located, fact: FileFact | undefined, how: Taking, context: CallContext): Stake {
  const { state, run, facts, follows } = context;
  if (file.own || fact?.exists === false || fact?.size === 0 || file.folder) return {};
  // Only a run with a shell remembers what it has read.
  const isUnread = follows ? !marksOf(run.id).get(state, file.path)?.seen : how === "discard";
  const mayHoldWork = isUnread && how !== "rewrite" && file.place === "workspace";

  if (fact?.copied !== undefined) {
    if (fact.holds === "committed") return { undo: "git" };
    return { undo: fact.copied ? "copy" : "no", unsaved: (mayHoldWork && fact.holds === "unsaved") || undefined };
  }
  if (how === "rewrite") return {};
  if (how === "replace") {
    if (!fact && facts.copies?.presumed) return { undo: "copy" };
    return mayHoldWork && (fact ?? wasFound(state, run, file.path)) ? { undo: "unknown" } : {};
  }
  const presumed = follows && !fact ? facts.copies?.presumed : undefined;
  if (!presumed) return { undo: "unknown" };
  // A transcript does not say whose a file is. Before any program has run it is a person's, and git holds no secrets.
  const isPersons = presumed === "before-programs" || mayHoldSecrets(file.path);
  return { undo: "copy", unsaved: (mayHoldWork && isPersons) || undefined };
}

/**
 * Beyond the project, a copy counts only in a home folder: elsewhere other users and services act on a file at once.
 * A transcript shows as much only of a place that the run has looked at.
 */
export function withUndoElsewhere(file: FileChange, { state, run, facts }: CallContext): FileChange {
  const { op, path, place, folder, existed, undo } = file;
  if ((place !== "outside" && place !== "repository") || op === "read" || op === "run" || undo === "no") return file;
  const [above = "/"] = foldersAbove(path);
  const wasMet = (one: string): boolean =>
    !isWithin(run.cwd ?? one, one) && marksOf(run.id).get(state, one)?.met === true;
  const isCopied = facts.copies?.presumed ? wasMet(path) || wasMet(above) : run.via === "hook" && existed !== null;
  const isNamedFile = op === "mkdir" || (!folder && !/[*?]/.test(path) && (op !== "delete" || undo !== undefined));
  if (isCopied && isNamedFile && homeOf(path) !== undefined && !run.untrusted)
    return { ...file, undo: undo === "git" ? undo : "copy" };
  return undo === undefined ? file : { ...file, undo: "unknown" };
}
