import { seatNameSchema, type SeatName } from "@/lib/schema/hearing";
import { own } from "@/lib/base/json";
import { numberIn, textIn, urlIn, type Env } from "./env";
import type { VariableName } from "./variables";

export type ModelSettings = {
  /** The host's name for it. Two seats with one name have one provider. */
  provider: string;
  wire: "anthropic" | "google" | "openai-compatible";
  model: string;
  /** The two named wire formats have their makers' addresses by default. */
  url?: string;
  key?: string;
  /** One of OpenAI's reasoning models, by its name. */
  reasons: boolean;
  /** The most that it may write, its reasoning included. */
  outputTokens: number;
};

export type CourtSettings = {
  seats: Partial<Record<SeatName, ModelSettings>>;
  /** For one seat's answer, its retry included. */
  seconds: number;
  answerTokens: number;
  /** For all nodes together, in one UTC day. */
  dailyTokens: number;
};

/** The names that the providers' own tools read. */
const USUAL_KEYS: Record<string, string> = {
  anthropic: "ANTHROPIC_API_KEY",
  google: "GOOGLE_GENERATIVE_AI_API_KEY",
  openai: "OPENAI_API_KEY",
};

const REASONING_MODEL = /(^|[/:._-])(gpt-?([5-9]|[12]\d)|o[1-9])(?![a-z\d])/i;
/** What OpenAI advises. Reasoning is paid out of the limit first, and can leave nothing of a smaller one. */
const REASONING_TOKENS = 25_000;

const variableOf = (name: string): string => `COUNTERSIGN_${name.toUpperCase().replaceAll("-", "_")}`;

export function readCourtSettings(env: Env): CourtSettings {
  const seats = seatNameSchema.options.flatMap((seat): [SeatName, ModelSettings][] => {
    const text = textIn(env, variableOf(seat) as VariableName);
    return text && text.toLowerCase() !== "rules" ? [[seat, readModel(variableOf(seat), text, env)]] : [];
  });
  return {
    seats: Object.fromEntries(seats),
    seconds: numberIn(env, "COUNTERSIGN_SEAT_SECONDS"),
    answerTokens: numberIn(env, "COUNTERSIGN_SEAT_TOKENS"),
    dailyTokens: numberIn(env, "COUNTERSIGN_COURT_DAILY_TOKENS"),
  };
}

function readModel(name: string, text: string, env: Env): ModelSettings {
  const [, given, model] = /^([a-z][a-z0-9-]{0,39}):(?!\/\/)\s*(\S{1,200})$/i.exec(text) ?? [];
  if (!given || !model) throw new Error(`${name} must be PROVIDER:MODEL, such as ollama:qwen3:8b, or the word rules.`);
  const provider = given.toLowerCase();
  const [urlName, keyName] = [`${variableOf(provider)}_URL`, `${variableOf(provider)}_API_KEY`];
  const usualKey = own(USUAL_KEYS, provider) ?? keyName;
  const url = urlIn(env, urlName);
  const key = env[keyName]?.trim() || env[usualKey]?.trim() || undefined;
  const wire = provider === "anthropic" || provider === "google" ? provider : "openai-compatible";
  const lacks = (what: string): Error => new Error(`${name} names the provider ${provider}. Set ${what}.`);
  if (wire === "openai-compatible" && !url) throw lacks(`${urlName} to its address, which usually ends in /v1`);
  if (wire !== "openai-compatible" && !key) throw lacks(`${usualKey} to its key`);
  const reasons = REASONING_MODEL.test(model);
  const outputTokens = numberIn(env, "COUNTERSIGN_SEAT_TOKENS", reasons ? REASONING_TOKENS : undefined);
  return { provider, wire, model, url, key, reasons, outputTokens };
}
