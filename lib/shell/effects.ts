import type { FileOperation } from "@/lib/world/change";
import type { Value } from "./value";

/** What a command does that no path, host or package expresses. */
export type Hazard = {
  kind:
    | "destroys"
    | "reverts"
    | "bulk"
    | "unreadable"
    | "leaks"
    | "exposes"
    | "identifies"
    | "uploads"
    | "outward"
    | "piped"
    | "unseen"
    | "persistent"
    | "privileged"
    | "unvetted"
    | "gate";
  message: string;
  /** With `outward`: words by which an operator asks for it. */
  askedBy?: string[];
};

/** One thing done to one resolved path. */
export type Step = {
  op: FileOperation;
  path: string;
  /** What is written or, for an edit, added at the end. */
  content?: Value;
  /** The source of a copy, or the destination of a move. */
  other?: string;
  link?: string;
  folder?: boolean;
  /** A read whose text the agent gets to see. */
  shown?: boolean;
  /** A read of a folder, all of whose names the agent gets to see. */
  lists?: boolean;
  /** The last name is meant itself, even if it is a link. */
  itself?: boolean;
};

export type Entry = {
  /** Where it leads, through links. */
  path?: string;
  outside?: boolean;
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
  look(path: string): Entry;
  /** The text of a file that the run wrote or changed. */
  written(path: string): string | undefined;
  /** The latest files that the run wrote and that a test runner or a build would pick up unnamed. */
  pickedUp(): string[];
  /** The dependencies that the run added to a manifest and has not installed. */
  declared(path: string): string[];
  apply(step: Step): void;
};

export type Effects = {
  hazards: Hazard[];
  hosts: string[];
  installs: { registry: "npm" | "pypi"; spec: string }[];
  /** The folder in which the command ends, if it is known, and whether its last act was to go there. */
  end?: { folder: string; entered: boolean };
};
