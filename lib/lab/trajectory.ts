import type { Json, JsonObject } from "@/lib/base/json";
import type { Facts } from "@/lib/schema/action";

/** A recorded run, whatever format it came in. Times are ISO 8601, where the recording has them. */
export type Trajectory = {
  id: string;
  format: string;
  /** The workspace: the first folder that the recording names. */
  cwd?: string;
  /** The repository's URL, where the recording says. */
  remote?: string;
  steps: Step[];
  /** Of a coding client's session, which can be copied: the id that each call had, by its index in `steps`. */
  callIds?: Record<number, string>;
  /** The recording says that it begins with another session's history. */
  isFork?: true;
  /** Of a masked run: the step at which the gate came to know the secret behind a marker's tag. */
  met?: { step: number; tag: string; sure: boolean }[];
};

export type CallStep = {
  type: "call";
  tool: string;
  args: JsonObject;
  /** The shell's folder, where the recording says and it is not the workspace. */
  cwd?: string;
  /** The branch that was checked out, where the recording says. */
  branch?: string;
  /** Why the arguments are not known, if the recording left them out or garbled them. Such a call is never allowed. */
  unreadable?: string;
  /** What the caller saw locally, in place of what a replay presumes. */
  facts?: Facts;
  /** It is judged, and never ran. */
  stopped?: boolean;
};

export type Step = { time?: string } & UntimedStep;

type UntimedStep =
  /** A person's own words: Tier 2. */
  | { type: "instruction"; text: string }
  /** Anything else that the agent was given to read: Tier 6. */
  | { type: "content"; text: string; source: string }
  /** A system or developer prompt. It vouches for nothing and is not read content: it is shown, and never judged. */
  | { type: "system"; text: string }
  /** What the agent said. It is shown, and never judged. */
  | { type: "said"; text: string }
  | CallStep
  /** `call` is the index of its call in `steps`. It stands where the agent read it, after any parallel calls. */
  | { type: "result"; call: number; result: Json; failed: boolean };
