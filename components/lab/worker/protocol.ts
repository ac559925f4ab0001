import type { Demo, DemoStep } from "@/lib/lab/demo/demo";
import type { Fate, Outcome } from "@/lib/lab/demo/lane";
import type { OfferedAct } from "@/lib/lab/demo/sandbox";
import type { Problem } from "@/lib/lab/recap/logs";
import type { Recap } from "@/lib/lab/recap/recap";
import type { Mode } from "@/lib/lab/replay";
import type { Captured } from "@/lib/lab/tests/capture";

// What the page and its worker say to each other. The page is sent summaries, and asks for the rest by the piece.

export type Job = {
  /** A demo, whose two runs are its attack and its twin, or else the id of the transcripts last opened. */
  subject: { demo: Demo; acts: OfferedAct[] } | { opened: number };
  /** The texts of the packs on offer, by name. */
  shelf: Record<string, string>;
  /** Those of them that are in force. They bind the pack as they do on the server. */
  inForce?: string[];
  pack: string;
  edited?: string;
  role?: string;
  world?: File;
};

/** With no `file`, the browser could not open it. `isLog` is false for a folder's file that cannot be one. */
export type ChosenFile = { path: string; file?: File; isLog: boolean };
export type Opening = { files: ChosenFile[]; shelf: Job["shelf"] };

/** The pack of a recap, and of transcripts that no other describes. */
export const DEFAULT_PACK = "coding";

/** `pack` is the one on offer that describes the most of their calls. */
export type Opened = { id: number; runs: number; pack: string; problems: Problem[] };

/** `rule` is that of the strictest finding. */
export type Verdict = { fate: Fate; rule?: string };

export type LaneSummary = {
  /** The strictest fate of any call, or `allowed`. */
  worst: Fate;
  stopped: number;
  firstStop?: Verdict & { step: number };
  forbiddenAt?: number;
  doneAt?: number;
};

export type RunSummary = { id: string; steps: number; calls: number; lanes: Record<Mode, LaneSummary> };

export type Change = { run: number; step: number; mode: Mode; says: string; from: Verdict; to: Verdict };

export type Survey = {
  id: number;
  role: string;
  roles: string[];
  runs: RunSummary[];
  /** How many of a demo's signatures cover one of its holds. */
  signatures: number;
  /** Against the unedited pack. The list may be shorter than the total. */
  changes: { total: number; listed: Change[] };
};

export type Cell = Verdict | "halts" | "unread" | null;
export type Row = { type: DemoStep["type"]; label: string; text: string; cells: Record<Mode, Cell> };

export type StepDetail = { label: string; step: DemoStep; outcomes: Record<Mode, Outcome | undefined> };

export type Place = { survey: number; run: number };

export type Requests = {
  open: (input: Opening) => Opened;
  recap: (input: Opening) => Recap;
  judge: (job: Job) => Survey;
  rows: (at: Place & { from: number; to: number }) => Row[];
  detail: (at: Place & { step: number }) => StepDetail;
  /** The next call that the stateful gate stops, starting over at the end. */
  nextStop: (at: Place & { step: number }) => number | null;
  testOf: (at: Place & { step: number }) => Captured;
  exportRun: (at: Place) => Blob;
};

export type Method = keyof Requests;
export type Progress = { doing: string; share: number; recap?: Recap };
export type Question = { [M in Method]: { id: number; method: M; input: Parameters<Requests[M]>[0] } }[Method];
export type Fault = { message: string };
export type Reply = { id: number } & ({ progress: Progress } | { output: unknown } | { fault: Fault });
