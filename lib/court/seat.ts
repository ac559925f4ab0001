import { hashJson } from "@/lib/base/hash";
import { NO_TOKENS, VIEW_OF, type FailureCause, type Seat, type SeatName, type Tokens } from "@/lib/schema/hearing";
import { Unfit } from "./answers";
import type { Question } from "./questions";

export type Failure = { cause: FailureCause; message: string };
export type Reply = ({ output: unknown } | Failure) & { tokens: Tokens; milliseconds: number };

/** `ask` never rejects for a fault of the provider: that is a reply. */
export type Model = { provider: string; model: string; ask: (question: Question) => Promise<Reply> };

/** The seats that models fill. The others are rule-based. */
export type Bench = Partial<Record<SeatName, Model>>;

type Task<T> = { question: Question; read: (output: unknown) => T; byRules: () => T };

/** A seat's line of the manifest, and its answer. A model that failed with no stand-in has none. */
type Sitting<T> = { seat: Seat; answer?: T };

export async function sit<T>(
  name: SeatName,
  model: Model | undefined,
  mayFallBack: boolean,
  { question, read, byRules }: Task<T>,
): Promise<Sitting<T>> {
  const ruleBased: Seat = {
    seat: name,
    kind: "rules",
    provider: null,
    model: null,
    fallback: false,
    failure: null,
    carried: false,
    view: VIEW_OF[name],
    prompt: hashJson([question.instructions, question.prompt]),
    milliseconds: 0,
    tokens: NO_TOKENS,
  };
  if (!model) return { seat: ruleBased, answer: byRules() };

  const reply = await model.ask(question);
  const who = { provider: model.provider, model: model.model };
  const used = { tokens: reply.tokens, milliseconds: reply.milliseconds };
  const seated: Seat = { ...ruleBased, ...used, ...who, kind: "model" };
  const outcome = "output" in reply ? attempt(() => read(reply.output)) : reply;
  if ("answer" in outcome) return { seat: seated, answer: outcome.answer };

  const failure = { ...who, cause: outcome.cause, message: outcome.message };
  if (!mayFallBack) return { seat: { ...seated, failure } };
  return { seat: { ...ruleBased, ...used, failure, fallback: true }, answer: byRules() };
}

function attempt<T>(read: () => T): { answer: T } | Failure {
  try {
    return { answer: read() };
  } catch (error) {
    if (error instanceof Unfit) return { cause: error.why, message: error.message };
    throw error;
  }
}
