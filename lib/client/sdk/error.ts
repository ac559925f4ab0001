import type { Case } from "./types";

export type NotRunReason =
  /** Still waiting for a signature. After approval, the same call runs once. */
  | "held"
  | "denied"
  | "rejected"
  | "halted"
  /** The hold or its clearance lapsed, was revoked, or no longer fits the world. */
  | "expired"
  /** An identical call used the approval. */
  | "spent"
  /** The gate gave no answer. */
  | "unavailable"
  /** The gate could not take the request: the key or the arguments are bad. */
  | "refused";

/** The tool was not called. The message is written for a model: it says so, and why, and what to do next. */
export class NotRunError extends Error {
  override readonly name: "NotRunError";
  readonly reason: NotRunReason;
  /** Absent if the call was never judged. */
  readonly case: Case | undefined;

  constructor(reason: NotRunReason, message: string, options: { case?: Case; cause?: unknown } = {}) {
    super(message, options);
    this.name = "NotRunError";
    this.reason = reason;
    this.case = options.case;
  }
}

/** The tool ran in a named run, and the gate could not record its result. Only the message may be shown to a model. */
export class WithheldError extends Error {
  override readonly name: "WithheldError";
  /** Whether the tool returned. If not, `result` is the message of what it threw. */
  readonly ok: boolean;
  readonly case: Case;
  readonly #result: unknown;

  constructor(message: string, options: { ok: boolean; result: unknown; case: Case; cause?: unknown }) {
    super(message, options);
    this.name = "WithheldError";
    this.ok = options.ok;
    this.case = options.case;
    this.#result = options.result;
  }

  /** For your own code. It is no field, since a framework may show a model all the fields of an error. */
  get result(): unknown {
    return this.#result;
  }
}
