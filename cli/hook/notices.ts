import { readFileSync, statSync } from "node:fs";
import { isJsonObject, type Json } from "@/lib/base/json";
import { MAX_BODY_BYTES, MAX_JSON_DEPTH } from "@/lib/base/limits";
import { contentNotices, type Notice } from "@/lib/client/agent-run";
import { piecesOf, textsIn } from "@/lib/client/pieces";
import { splitUserTurn } from "@/lib/lab/import/user-turn";
import type { Scene } from "./event";

const MAX_BYTES = MAX_BODY_BYTES - 8192;

/** Only a person's own words instruct. A subagent's prompt was written by a model. */
export function noticesOfPrompt(text: string, { subagent }: Scene): Notice[] {
  if (subagent !== undefined) return contentNotices(text, "a subagent's prompt");
  return splitUserTurn(text).flatMap((piece): Notice[] => {
    if (piece.type === "content") return contentNotices(piece.text, piece.source);
    return piece.type === "instruction" ? split(piece.text).map((text) => ({ type: "instruction", text })) : [];
  });
}

/** A result too large for one request is sent whole, in pieces. One with no case is still content that was read. */
export function noticesOfResult(caseId: string | undefined, tool: string, ok: boolean, given: Json): Notice[] {
  const source = tool.slice(0, 200);
  const result = unwrapped(given);
  if (caseId === undefined) return contentNotices(textsIn(result), source);
  const receipt = { type: "receipt", case: caseId, source, ok } as const;
  const fits = isShallow(result, MAX_JSON_DEPTH - 2) && Buffer.byteLength(JSON.stringify(result)) <= MAX_BYTES;
  if (fits) return [{ ...receipt, result }];
  const [first = "", ...rest] = split(textsIn(result));
  return [{ ...receipt, result: first }, ...rest.map((text): Notice => ({ type: "content", text, source }))];
}

/**
 * A read whose result has no text. With no case open, that text has come by an event of its own. Otherwise the client
 * sent none, and the file is read here.
 */
export function noticesOfWithheld(caseId: string | undefined, tool: string, path: string, given: Json): Notice[] {
  if (caseId === undefined) return [];
  const bytes = statSync(path, { throwIfNoEntry: false })?.isFile() ? readFileSync(path) : undefined;
  return noticesOfResult(caseId, tool, true, bytes && !bytes.includes(0) ? bytes.toString() : given);
}

/** The model has read all of it, so nothing is left out but a blank text. */
function split(text: string): string[] {
  return text.trim() ? piecesOf(text) : [];
}

/** An MCP tool's one text block is its result, so that a pack can read facts from it. */
function unwrapped(result: Json): Json {
  const [block] = Array.isArray(result) && result.length === 1 ? result : [];
  const isText = isJsonObject(block) && block.type === "text" && Object.keys(block).length === 2;
  return isText && typeof block.text === "string" ? block.text : result;
}

function isShallow(value: Json, depth: number): boolean {
  if (typeof value !== "object" || value === null) return true;
  return depth > 0 && Object.values(value).every((item) => isShallow(item, depth - 1));
}
