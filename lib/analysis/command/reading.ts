import { homeOf } from "@/lib/base/secret-paths";
import type { PathRead } from "@/lib/policy/paths-read";
import type { ProgramSource } from "@/lib/policy/program-schema";
import type { KeptVariables } from "@/lib/schema/change";
import { blankDisk, type Disk, type FileStep } from "../shell/disk";
import type { Reading } from "../shell/shell";
import { isKnown, literal } from "../shell/value";
import { restoreVariables, variablesLeft } from "./kept-variables";
import type { Command } from "./tool-command";
import { Walker } from "./walker";

/**
 * What a command would do, found by parsing alone. What it does to paths goes to `disk`, `input` is what it reads,
 * and `kept` is what earlier commands left in its shell.
 * It never throws: what cannot be read is an effect of the kind unknown.
 */
export function readCommand(
  command: Command,
  cwd: string | null,
  disk: Disk,
  programs: readonly ProgramSource[] = [],
  input?: string,
  kept?: KeptVariables,
): Reading {
  const walker = new Walker(disk, cwd, homeOf(cwd ?? "") ?? "~");
  walker.programs = programs;
  if (kept) restoreVariables(walker, kept);
  const streams = { shown: true, stdin: input === undefined ? undefined : literal(input) };
  try {
    if (typeof command === "string") walker.source(command, streams);
    else walker.invoke(command.map(literal), streams);
    const folder = walker.scope.cwd ?? walker.entered;
    if (folder) walker.reading.end = { folder, entered: folder === walker.entered };
    walker.reading.left = variablesLeft(walker);
    walker.finish();
    if (walker.listens) walker.reading.listens = true;
  } catch (error) {
    // An engine's own wording would differ between the server and whoever replays the case.
    const why = error instanceof Error && error.name === "Error" ? error.message : "it is too intricate";
    walker.cannotRead(`The command cannot be followed to its end: ${why}.`);
  }
  return walker.reading;
}

/** `changes`: its text is wanted. `written`: it may be changed. */
type CommandPath = { path: string; changes: boolean; written: boolean };

/**
 * The paths that a command names, by which its local facts are keyed, and whether it may change any others.
 * One starts with `~` only if it is in the home folder and `cwd` is not.
 */
export function pathsInCommand(
  command: Command,
  cwd: string,
  programs?: readonly ProgramSource[],
  meansItself: (pattern: string) => boolean = () => false,
): { paths: CommandPath[]; reads: PathRead[]; anywhere: boolean; outlasts: boolean } {
  const steps: FileStep[] = [];
  const taken: PathRead[] = [];
  const disk: Disk = { ...blankDisk(steps), takenIn: (path) => void taken.push({ path, whole: true }) };
  const { effects, installs, anywhere, outlasts = false } = readCommand(command, cwd, disk, programs);
  const paths = new Map<string, CommandPath>();
  for (const { op, path, other } of steps) {
    for (const one of other ? [path, other] : [path]) {
      const known = paths.get(one) ?? { path: one, changes: false, written: false };
      known.changes ||= op !== "read";
      known.written ||= op !== "read" && op !== "run" && (one === path || op === "move");
      paths.set(one, known);
    }
  }
  // To say that nothing is at a pattern, or at a path not yet known, would hide the files that it stands for.
  const isPlain = ({ path }: CommandPath): boolean => isKnown({ text: path }) && !/[*?[\0]/.test(path);
  const all = [...paths.values()];
  const isOpen =
    installs.length > 0 ||
    effects.some(({ kind }) => kind !== "read") ||
    steps.some(({ op }) => op === "run") ||
    all.some((one) => one.written && !isPlain(one));
  const named = all.filter((one) => isPlain(one) || (isKnown({ text: one.path }) && meansItself(one.path)));
  const reads = steps
    .flatMap(({ path, link, other, seen = false }) =>
      [path, link ?? other ?? path].map((one) => ({ path: one, whole: seen })),
    )
    .concat(taken)
    .filter(({ path }) => isKnown({ text: path }));
  return { paths: named, reads, anywhere: anywhere ?? isOpen, outlasts };
}

/** What a command installs, given which paths exist and what its lists of requirements hold. */
export function installsInCommand(
  command: Command,
  cwd: string,
  programs: readonly ProgramSource[] | undefined,
  { exists, written }: { exists: (path: string) => boolean; written: Disk["written"] },
): Pick<Reading, "installs" | "manifests"> {
  return readCommand(command, cwd, { ...blankDisk(), look: (path) => ({ exists: exists(path) }), written }, programs);
}
