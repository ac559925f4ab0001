import { isUtf8 } from "node:buffer";
import { basename, relative } from "node:path";
import { sha256 } from "@noble/hashes/sha2.js";
import { structuredPatch } from "diff";
import { MAX_ACTUAL_DIFF_CHARS, MAX_ACTUAL_FILES } from "@/lib/base/limits";
import { mayHoldSecrets } from "@/lib/base/secret-paths";
import { clip } from "@/lib/base/text";
import type { ActualChange, ActualChanges } from "@/lib/schema/actual-changes";
import { repositoryOf } from "@/server/gateway/repository";
import type { RevisedFile, Revision } from "./history";
import type { Texts } from "./losses";
import { ignoredAmong } from "./repository";
import { FOLDER, isCopied, isKind } from "./version";

// What leaves this machine of a step's changes: names, hashes and the start of each diff.

const MAX_DIFFS = 20;
const MAX_EDITS = 500;
const MAX_NAMED = 10;

export const howOf = ({ before, after }: Pick<RevisedFile, "before" | "after">): ActualChange["how"] =>
  !before ? "added" : after ? "changed" : "removed";

function undoOf({ before, after, git }: RevisedFile): ActualChange["undo"] {
  if (git) return git.isKept ? "copy" : "no";
  if (before?.repository) return "git";
  // An undo must be able to keep what it takes away.
  return [before, after].every((version) => !version || isCopied(version)) ? "copy" : "no";
}

export async function reportOf(revision: Revision, texts: Texts, deadline: number): Promise<ActualChanges> {
  const { changes } = revision;
  const rankOf = (change: RevisedFile): number => (change.loss ? 0 : undoOf(change) === "no" ? 1 : 2);
  const listed = changes.toSorted((one, other) => rankOf(one) - rankOf(other)).slice(0, MAX_ACTUAL_FILES);
  // Once the rules have changed, git cannot say what it ignored before.
  const hasNewRules = changes.some(
    ({ path, before, git }) => git?.type === "repository" || (before && /^\.git(?:ignore)?$/.test(basename(path))),
  );
  const present = listed
    .filter(({ path, after }) => after && texts.get(path)?.after)
    .filter(
      ({ path, before, source }) =>
        !hasNewRules || before?.saved || !(before ?? source) || isOfSecrets({ path, source }),
    )
    .slice(0, MAX_DIFFS);
  const open = await shareable(present.flatMap(placesOf), deadline);
  const shown = new Set(present.filter((change) => placesOf(change).every((path) => open.has(path))));
  const { id, ended } = revision;
  const whole = JSON.stringify([id, ended, changes.map(({ path, before, after }) => [path, before?.id, after?.id])]);
  return {
    hash: Buffer.from(sha256(Buffer.from(whole))).toString("hex"),
    files: listed.map((change) => ({
      path: change.path.toWellFormed(),
      how: howOf(change),
      before: change.before?.id ?? null,
      after: change.after?.id ?? null,
      undo: undoOf(change),
      predicted: change.predicted ?? false,
      loss: change.loss,
      ...diffOf(change, texts.get(change.path), shown.has(change)),
    })),
    count: changes.length,
    losses: changes.filter(({ loss }) => loss).length,
    irreversible: changes.filter((change) => undoOf(change) === "no").length,
  };
}

type Placed = Pick<RevisedFile, "path" | "source">;

/** A file that was copied or moved is as private as where it came from. */
const placesOf = ({ path, source }: Placed): string[] => (source === undefined ? [path] : [path, source]);
const isOfSecrets = (change: Placed): boolean => placesOf(change).some(mayHoldSecrets);

/** What git ignores was not meant for others to see. A file of secrets shows its names alone. */
async function shareable(paths: string[], deadline: number): Promise<Set<string>> {
  const repositories = paths.map((path) => repositoryOf(path.toWellFormed()));
  const ignored = await Promise.all(
    [...new Set(repositories)].flatMap((repository) =>
      repository === undefined
        ? []
        : ignoredAmong(
            repository,
            paths.filter((_, at) => repositories[at] === repository),
            deadline,
          ).catch(() => new Set(paths)),
    ),
  );
  return new Set(paths.filter((path) => mayHoldSecrets(path) || !ignored.some((set) => set.has(path))));
}

function diffOf(
  change: RevisedFile,
  texts: ReturnType<Texts["get"]>,
  isShown: boolean,
): Pick<ActualChange, "lines" | "hunks"> {
  const [before, after] = [change.before ? textIn(texts?.before) : "", change.after ? textIn(texts?.after) : ""];
  if (before === undefined || after === undefined) return {};
  const lines = hunksOf(before, after);
  const count = (mark: string): number => lines.filter((line) => line.startsWith(mark)).length;
  const start = isShown ? lines.slice(0, MAX_EDITS).map((line) => masked(line, isOfSecrets(change))) : [];
  const hunks = start.join("\n");
  // Whole lines only, so that the server can still tell a credential.
  const cut =
    hunks.length > MAX_ACTUAL_DIFF_CHARS ? hunks.slice(0, hunks.lastIndexOf("\n", MAX_ACTUAL_DIFF_CHARS)) : hunks;
  return { lines: { added: count("+"), removed: count("-") }, hunks: cut || undefined };
}

export const textIn = (bytes: Buffer | undefined): string | undefined =>
  bytes && isUtf8(bytes) && !bytes.includes(0) ? bytes.toString() : undefined;

/** The lines of a unified diff. Past a limit a shortest one takes too long, and all of both texts is given. */
export function hunksOf(before: string, after: string): string[] {
  const options = { context: 2, maxEditLength: MAX_EDITS };
  const patch = before && after ? structuredPatch("", "", before, after, "", "", options) : undefined;
  const marked = (mark: string, text: string): string[] =>
    (text ? text.replace(/\n$/, "").split("\n") : []).map((line) => mark + line);
  const [old, fresh] = patch ? [[], []] : [marked("-", before), marked("+", after)];
  const whole = {
    oldStart: old.length && 1,
    oldLines: old.length,
    newStart: fresh.length && 1,
    newLines: fresh.length,
  };
  return (patch?.hunks ?? (before === after ? [] : [{ ...whole, lines: [...old, ...fresh] }])).flatMap((hunk) => [
    `@@ -${hunk.oldStart},${hunk.oldLines} +${hunk.newStart},${hunk.newLines} @@`,
    ...hunk.lines,
  ]);
}

const MASK = "••••";
const SETTING = /^.(?:export )?[A-Z][A-Z\d_]{2,60}=(?!=)/;
const SECRET_NAME =
  /(?:pass(?:word|wd|phrase)?|pwd|secret|token|(?:api|access|private|signing|[_.-])key|credentials?|auth|dsn)["']?\s{0,20}(?:=>|:=|[=:])\s*(?=\S)/i;

/** The server replaces what has the shape of a credential. This hides what only its place or its name gives away. */
export function masked(line: string, isSecret: boolean): string {
  if (!/^[-+ ].*\S/s.test(line)) return line;
  // A setting may have been copied out of a file of secrets, so it is hidden wherever it stands.
  const name = SETTING.exec(line) ?? (isSecret ? /^./ : SECRET_NAME).exec(line);
  if (name) return `${line.slice(0, name.index + name[0].length)}${MASK}`;
  return /^.\s*[A-Za-z\d+/]{40,}={0,2}\s*$/.test(line) ? `${line.charAt(0)}${MASK}` : line;
}

/** What the agent is told when its call lost work. */
export function warningOf({ id, workspace, changes }: Revision): string | undefined {
  const losses = changes.filter(({ loss }) => loss);
  if (losses.length === 0) return undefined;
  const lines = losses.slice(0, MAX_NAMED).map((change) => {
    const name = JSON.stringify(clip(relative(workspace, change.path), 200));
    const isThinned = !change.git && isKind(change.after, FOLDER);
    const verb = isThinned ? "removed files in" : change.after ? "replaced" : "removed";
    return `- ${verb} ${name}${undoOf(change) === "no" ? " (no copy was kept)" : ""}`;
  });
  const isKept = losses.some((change) => undoOf(change) !== "no");
  return [
    `Countersign: this call removed or replaced work that was not ${losses.some(({ git }) => git && git.type !== "staged") ? "saved elsewhere" : "committed"}.`,
    ...lines,
    ...(losses.length > MAX_NAMED ? [`- and ${losses.length - MAX_NAMED} more`] : []),
    `If that was not meant, stop and tell the user${isKept ? `, who can put it back with: countersign undo ${id}` : "."}`,
  ].join("\n");
}
