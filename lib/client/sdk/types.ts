// The package's declarations are made from this file, error.ts and index.ts alone, so their types come from no other.

export type ConnectOptions = {
  /** The server's address. By default, `COUNTERSIGN_URL`. */
  url?: string;
  /** An agent key, which the model must not be able to read. By default, `COUNTERSIGN_KEY`. */
  key?: string;
  /** A server that takes longer to answer counts as unreachable. By default, 20. */
  timeoutSeconds?: number;
  fetch?: (url: string, init: RequestInit) => Promise<Response>;
};

/** One proposed action, as the gate judged it. */
export type Case = {
  id: string;
  /** The page where a person reads and signs it. */
  url: string;
  tool: string;
  /** The action in words. */
  says: string;
  /** How many people must sign. */
  approvals: number;
  findings: { rule: string; effect: "note" | "hold" | "deny" | "halt"; message: string }[];
  /** Where a person rejected it in favour of other arguments: those that they changed. */
  correction?: { url: string; args: Record<string, unknown> };
};

/** A call that ran with other arguments than it was given. */
export type Correction = {
  /** The case of the call that ran. */
  case: Case;
  /** All that the tool was called with. */
  args: Record<string, unknown>;
  /** Written for a model. */
  message: string;
};

export type HoldOptions = {
  /**
   * How long a held call waits for its signatures, and a named run's result for a server that is down. By default, 300.
   * With 0 it throws at once.
   */
  waitSeconds?: number;
  /** Called once for each held call, before it waits. If it throws, so does the call, and the tool does not run. */
  onHold?: (held: Case) => unknown;
  /** Whether the tool runs with the arguments that an approver corrected. By default, true. If not, the call throws. */
  correctable?: boolean;
  /**
   * Called before a corrected call runs, to tell the agent. Without it the result says so: a text gains a paragraph,
   * an object gains the field `correction`, and anything else becomes `{ result, correction }`.
   */
  onCorrected?: (correction: Correction) => unknown;
};

export type RunOptions = HoldOptions & {
  /** Resumes the run that this key opened under the name. It keeps its first instruction. */
  name?: string;
  /** The workspace, as an absolute path. */
  cwd?: string;
  /** Further folders that count as the workspace. */
  roots?: string[];
};

export type CallOptions = {
  signal?: AbortSignal;
  /** The agent's own reason for the call. It goes to the court, and not to the tool. */
  justification?: string;
  /** What the agent said just before the call. People read it as the agent's own claim, and no rule reads it. */
  said?: string;
};

/** A tool that takes all that it acts on as one object. */
export type ToolFunction = (args: never, options: CallOptions) => unknown;

/** A tool of the Vercel AI SDK, or anything shaped like one. */
export type ToolObject = { execute?: (args: never, options: never) => unknown };

export type Tool = ToolFunction | ToolObject;

type Streamed<R> = R extends AsyncIterable<infer Chunk> ? AsyncIterable<Chunk> : R;
type Result<R> = Promise<Streamed<Awaited<R>>>;

/** A function becomes asynchronous. A tool object keeps its type. */
export type Guarded<T> = T extends (args: infer Args, options: CallOptions) => infer R
  ? undefined extends Args
    ? (args?: Args, options?: CallOptions) => Result<R>
    : (args: Args, options?: CallOptions) => Result<R>
  : T;

export type Guard = {
  /**
   * Puts the gate in front of a tool. A call that is not cleared throws a `NotRunError`.
   *
   * @example
   * const pay = run.guard("send_money", (args: { recipient: string; amount: number }) => bank.send(args));
   * await pay({ recipient, amount: 40 });
   */
  <T extends Tool>(name: string, tool: T, options?: HoldOptions): Guarded<T>;
  /**
   * Puts the gate in front of each tool, under the name of its key.
   *
   * @example
   * await generateText({ model, prompt, tools: run.guard({ read_file, send_money }) });
   */
  <T extends Record<string, Tool>>(tools: T, options?: HoldOptions): { [Name in keyof T]: Guarded<T[Name]> };
};

/** One agent's trajectory: what it was told, what it read and what it did. */
export type Run = {
  id: string;
  guard: Guard;
  /** Adds the operator's own words, which can vouch for a target. Never pass it what a model or a tool wrote. */
  instruct: (text: string) => Promise<void>;
  /** Adds what the agent read other than through a guarded tool. */
  observe: (content: unknown, source: string) => Promise<void>;
  /** Delivers the receipts that an outage kept back, or throws. */
  flush: () => Promise<void>;
};

export type Connection = {
  /** `instruction` is the task in the operator's own words. */
  openRun: (instruction: string, options?: RunOptions) => Promise<Run>;
};
