import { Table } from "@/lib/base/state";
import type { Terminals } from "../change";
import type { Passage, Speaker } from "../origin";

// The index of what each run was told and has read.

export type Channel = "operator" | "content";

// These two are how a decision sees the index. For read content they are worked out from the sections, and not stored.
export const passagesOf = (run: string): Table<Omit<Passage, "start" | "end">> => new Table(`passage:${run}`);
/** The ids of a few passages that hold each term. */
export const termsOf = (run: string, channel: Channel): Table<string[]> => new Table(`${channel}-term:${run}`);

/** A passage and the hashes of its terms. It is a stretch of its entry's text, unless it was decoded. */
export type Cut =
  [hashes: string, offset: number, length: number] | [hashes: string, offset: number, text: string, encoding: string];
/** Some passages of one text that the run has read. */
export type Section = { seq: number; source: string; cuts: Cut[] };
/** By number, in the order in which they were read. */
export const sectionsOf = (run: string): Table<Section> => new Table(`section:${run}`);
/** By run. */
export const sectionCounts = new Table<number>("sections");
/** By `height.number`: the hashes in a group of sections or of lower summaries, or `true` where they are too many. */
export const summariesOf = (run: string): Table<string | true> => new Table(`summary:${run}`);
export const READ_TEXT = "read-text:";
/** By entry: the text that sections are cut from. A store need not keep it, since that entry's blobs hold it. */
export const textsReadBy = (run: string): Table<string> => new Table(READ_TEXT + run);

/** By value. */
export const factsOf = (run: string): Table<Passage> => new Table(`fact:${run}`);
export const leadsOf = (run: string): Table<Passage> => new Table(`lead:${run}`);
/**
 * The ids, names and addresses that stood as whole fields in a server's answers, by server and value. `listed` is set
 * where the answer was about nothing in particular, and holds what the operator would call the thing.
 * `passedOver`: the operator had singled out something in that list.
 */
export const answeredIn = (run: string): Table<Passage & { listed?: string[]; passedOver?: true }> =>
  new Table(`answer:${run}`);
/** By server: the address of the page that its browser shows. */
export const pagesOf = (run: string): Table<string> => new Table(`page:${run}`);
/** Behind a gateway: the tools that a person has signed for, alone and with each address that they reached. */
export const signedIn = (run: string): Table<true> => new Table(`signed:${run}`);
export const signedKey = (server: string | undefined, tool: string, address = ""): string =>
  JSON.stringify([server ?? "", tool, address]);
/** What the agent has passed to tools, which a tool's echo must not turn into a fact. */
export const writtenBy = (run: string): Table<true> => new Table(`written:${run}`);
/** The entry in which the agent first proposed each term of a trail. */
export const trailOf = (run: string): Table<number> => new Table(`trail:${run}`);
/** Whose words a result holds: by its case until it comes, and then by its entry. */
export const speakersOf = (run: string): Table<Speaker> => new Table(`speaker:${run}`);
/** What is kept of a secret. Without the server's key it says nothing. `sure`: from a file of secrets or the operator. */
export type Trace = { tag: string; sketch: number; sure?: true };
/** By run: the secrets that it has met. */
export const metSecrets = new Table<Trace[]>("met-secrets");
/** Runs that have read Tier 6 content. */
export const exposedRuns = new Table<true>("exposed");

/** The paths that a run made, each with the hash of the text that it left there, where that is known. */
export const madeBy = (run: string): Table<{ sha256: string | null }> => new Table(`made:${run}`);

/** Paths that hold a download which the run has not read. */
export const downloadsOf = (run: string): Table<true> => new Table(`downloads:${run}`);
/**
 * What a run with a shell knows of a path. `met`: a call named it. `read`: a call read it.
 * `assumed`: a call ran it or wrote under it, and may have failed. `gone`: the run deleted its own.
 */
export type Marks = {
  met?: true;
  read?: true;
  assumed?: true;
  gone?: boolean;
  folder?: true;
  secret?: true;
  link?: string;
  /** A call took in its text. */
  seen?: true;
  /** It holds what the run moved here and did not make. */
  moved?: true;
  /** The run added it as a worktree of the workspace's repository. */
  worktree?: true;
  /** As on the change that wrote it. */
  acts?: true;
};
export const marksOf = (run: string): Table<Marks> => new Table(`marks:${run}`);
/** The text that a run with a shell put into each file, in case it runs the file. */
export const textsBy = (run: string): Table<string> => new Table(`texts:${run}`);
/** By manifest: the dependencies that the run added and has not installed. */
export const declaredBy = (run: string): Table<string[]> => new Table(`declared:${run}`);
/** By run: files that it wrote and that a test runner or a build would pick up, the latest first. */
export const pickedUp = new Table<string[]>("picked-up");
/** By run: a file in which it wrote a way to use the network, under a halt for steering. */
export const senders = new Table<string>("sender");
/** By run: the folder that its shell went to, where no local facts say. */
export const shellFolders = new Table<string>("shell-folder");
/** By run. */
export const terminalsOf = new Table<Terminals>("terminals");
