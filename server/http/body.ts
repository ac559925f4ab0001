import type { z } from "zod";
import { messageOf, Refusal } from "@/lib/base/errors";
import { MAX_JSON_DEPTH } from "@/lib/base/limits";
import { describeProblems, plainly, subjectAt } from "@/lib/base/problems";
import type { ApiRequest } from "./exchange";

const decoder = new TextDecoder("utf-8", { fatal: true });

export async function readBody(
  request: ApiRequest,
  limit: number,
  count?: (bytes: number) => void,
): Promise<Uint8Array> {
  const tooLarge = (): Refusal => new Refusal("too_large", `A body may hold at most ${limit} bytes.`);
  if (Number(request.header("content-length")) > limit) throw tooLarge();
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of request.body) {
    if ((size += chunk.length) > limit) throw tooLarge();
    count?.(chunk.length);
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}

const tooDeep = (): Refusal => new Refusal("too_deep", `JSON may nest at most ${MAX_JSON_DEPTH} deep.`);

const [QUOTE, BACKSLASH, LIST, LIST_END, MAP, MAP_END] = Buffer.from('"\\[]{}');

/** Asked before parsing, which for a body of brackets alone would hold up the node for over half a second. */
function nestsTooDeep(bytes: Uint8Array): boolean {
  let depth = 0;
  let inText = false;
  for (let at = 0; at < bytes.length && depth <= MAX_JSON_DEPTH; at++) {
    const byte = bytes[at];
    if (byte === BACKSLASH) at++;
    else if (byte === QUOTE) inText = !inText;
    else if (inText) continue;
    else if (byte === LIST || byte === MAP) depth++;
    else if (byte === LIST_END || byte === MAP_END) depth--;
  }
  return depth > MAX_JSON_DEPTH;
}

export function parseJson(bytes: Uint8Array = new Uint8Array()): unknown {
  if (nestsTooDeep(bytes)) throw tooDeep();
  try {
    return JSON.parse(decoder.decode(bytes));
  } catch (error) {
    // V8 quotes the text near the fault, which may be a secret.
    const cause = messageOf(error).replace(/, (\.\.\.)?".*/s, "");
    throw new Refusal("bad_json", `The body is not JSON in UTF-8: ${cause.toWellFormed()}.`);
  }
}

/**
 * Refuses what cannot be hashed as it was sent. With `mend`, for content that was only read, it is repaired
 * instead: a result cut in the middle of a character must not cost its receipt.
 */
export function hashable(whole: unknown, mend: boolean): unknown {
  const path: PropertyKey[] = [];
  const refuse = (problem: string): never => {
    throw new Refusal("bad_request", `${subjectAt(path)} ${problem}.`);
  };
  const member = (value: unknown, key: PropertyKey): unknown => {
    path.push(key);
    const checked = check(value);
    path.pop();
    return checked;
  };
  const check = (value: unknown): unknown => {
    if (typeof value === "string") {
      if (value.isWellFormed()) return value;
      return mend ? value.toWellFormed() : refuse("holds a lone surrogate, which is not text");
    }
    if (typeof value === "number") {
      if (mend) return Number.isFinite(value) ? value : String(value);
      return Math.abs(value) <= Number.MAX_SAFE_INTEGER ? value : refuse("is too large to be exact. Send it as text");
    }
    if (typeof value !== "object" || value === null) return value;
    if (path.length >= MAX_JSON_DEPTH) throw tooDeep();
    if (Array.isArray(value)) return value.map(member);
    return Object.fromEntries(Object.entries(value).map(([key, item]) => [check(key), member(item, key)]));
  };
  return check(whole);
}

export function validate<S extends z.ZodType>(schema: S, value: unknown): z.output<S> {
  const parsed = schema.safeParse(value, { error: plainly });
  if (parsed.success) return parsed.data;
  throw new Refusal("bad_request", describeProblems(parsed.error));
}
