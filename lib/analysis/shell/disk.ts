import type { Guarded } from "@/lib/base/guarded";
import type { FileOperation } from "@/lib/schema/change";
import type { ShellValue } from "./value";

/** With no old text, the new is added at the end. */
export type Replacement = { oldText: string; newText: string };

/** One thing done to one resolved path. */
export type FileStep = {
  op: FileOperation;
  path: string;
  /** What is written or, for an edit, added at the end. */
  content?: ShellValue;
  /** All that an edit replaces, where that is known. */
  edits?: Replacement[];
  /** The source of a copy, or the destination of a move. */
  other?: string;
  link?: string;
  folder?: boolean;
  /** A read whose text the agent gets to see. */
  shown?: boolean;
  /** A read that takes in the text, and not only the name or the size. */
  seen?: boolean;
  /** A read by which git starts to track the file, even if it is ignored. */
  tracks?: boolean;
  /** An edit that throws away all that the file holds, as a revert does. */
  discards?: boolean;
  /** A deletion that fails unless git can bring the file back. */
  committed?: boolean;
  /** A folder that git fills as another worktree of the repository in the workspace. */
  worktree?: boolean;
  /** The last name is meant itself, even if it is a link. */
  itself?: boolean;
};

/** What is known of a path at one point in a command. */
export type PathState = {
  /** Where it leads, through links. */
  path?: string;
  outside?: boolean;
  scratch?: boolean;
  exists?: boolean;
  folder?: boolean;
  own?: boolean;
  secret?: boolean;
  remote?: boolean;
};

/** The files as the run is known to have left them. Each step shows in later answers. */
export type Disk = {
  /** The workspace, where it is known. */
  root?: string;
  guarded?: readonly Guarded[];
  look(path: string): PathState;
  /** The text of a file that the run wrote or changed. */
  written(path: string): string | undefined;
  /** What the run wrote for a test runner or a build to pick up unnamed: the latest files, and all that matter. */
  pickedUp(): string[];
  /** The dependencies that the run added to a manifest and has not installed. */
  declared(path: string): string[];
  apply(step: FileStep): void;
  /** Hears of each path that a program takes in with all below it, so that a caller can find what is guarded there. */
  takenIn?(path: string): void;
};

/** For a caller with no run: it knows only what the command itself writes, and lists each step. */
export function blankDisk(steps: FileStep[] = []): Disk {
  const texts = new Map<string, string | undefined>();
  return {
    look: (path) => {
      steps.push({ op: "read", path });
      return {};
    },
    written: (path) => texts.get(path),
    pickedUp: () => [],
    declared: () => [],
    apply: (step) => {
      steps.push(step);
      if (step.op === "write") texts.set(step.path, step.content?.text);
    },
  };
}
