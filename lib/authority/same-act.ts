import { canonical } from "@/lib/base/json";
import { REPEAT_MS } from "@/lib/base/limits";
import type { MotionRecord } from "@/lib/schema/records/people";
import type { MotionStatement, Signed } from "@/lib/schema/statement";

/** Two people who ask for an hour at the same moment count it from slightly different times. */
const SAME_MOMENT_MS = 60_000;

/** Every list at a statement's top level is a set. */
const asSet = (items: unknown[]): string[] => [...new Set(items.map((item) => canonical(item)))].sort();

function actOf(statement: MotionStatement): string {
  const fields = Object.entries(statement).filter(([name]) => !["nonce", "reason", "expiresAt"].includes(name));
  return canonical(
    Object.fromEntries(fields.map(([name, value]) => [name, Array.isArray(value) ? asSet(value) : value])),
  );
}

/** Whether a signature on `own` counts for the motion `waiting`. Nobody joins one that outlasts what they asked for. */
export function joins(own: MotionStatement, waiting: MotionStatement): boolean {
  if (own.type !== waiting.type || actOf(own) !== actOf(waiting)) return false;
  if (!("expiresAt" in own && "expiresAt" in waiting)) return true;
  return Date.parse(waiting.expiresAt) <= Date.parse(own.expiresAt) + SAME_MOMENT_MS;
}

/** Whether `again`, signed `now`, asks for nothing but what `first` did at `time`: in its words, and for as long. */
export function repeats(again: MotionStatement, now: string, first: MotionStatement, time: string): boolean {
  const passed = Date.parse(now) - Date.parse(time);
  if (passed > REPEAT_MS || actOf(again) !== actOf(first)) return false;
  if ("reason" in again && "reason" in first && again.reason !== first.reason) return false;
  if (!("expiresAt" in again && "expiresAt" in first)) return true;
  const later = Date.parse(again.expiresAt) - Date.parse(first.expiresAt);
  return later >= 0 && later <= passed + SAME_MOMENT_MS;
}

/** Each signature with the statement that it must verify over. A statement of some other act is not believed. */
export function signedFor({ statement, signatures }: MotionRecord): Signed<MotionStatement>[] {
  return signatures.map(({ own, signature }) => ({
    statement: own && joins(own, statement) ? own : statement,
    signature,
  }));
}

/** The earliest end that any of its signers asked for. */
export function endOf(motion: MotionRecord): string {
  const ends = signedFor(motion).flatMap(({ statement }) =>
    "expiresAt" in statement ? Date.parse(statement.expiresAt) : [],
  );
  return new Date(Math.min(...ends)).toISOString();
}
