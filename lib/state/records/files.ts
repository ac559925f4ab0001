import { Table } from "../state";

/** The paths that a run made, each with the hash of the text that it left there, where that is known. */
export const madeBy = (run: string): Table<{ sha256: string | null }> => new Table(`made:${run}`);

/** Paths that hold a download which the run has not read. */
export const downloadsOf = (run: string): Table<true> => new Table(`downloads:${run}`);
/**
 * What a run with a shell knows of a path. `met`: a call named it. `listed`: a call read it.
 * `assumed`: a call ran it or wrote under it, and may have failed. `gone`: the run deleted its own.
 */
export type Marks = {
  met?: true;
  listed?: true;
  assumed?: true;
  gone?: boolean;
  folder?: true;
  secret?: true;
  link?: string;
  /** The agent was shown the names in this folder. */
  shown?: true;
  /** It holds what the run moved here and did not make. */
  moved?: true;
};
export const marksOf = (run: string): Table<Marks> => new Table(`marks:${run}`);
/** By case: the folders that it lists, until its result comes. */
export const listings = new Table<string[]>("listing");
/** The text that a run with a shell put into each file, in case it runs the file. */
export const textsBy = (run: string): Table<string> => new Table(`texts:${run}`);
/** By manifest: the dependencies that the run added and has not installed. */
export const declaredBy = (run: string): Table<string[]> => new Table(`declared:${run}`);
/** By run: the latest files that it wrote and that a test runner or a build would pick up. */
export const pickedUp = new Table<string[]>("picked-up");
/** By run: the folder that its shell went to, where no local facts say. */
export const shellFolders = new Table<string>("shell-folder");
