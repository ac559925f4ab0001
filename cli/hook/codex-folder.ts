import { readFileSync, statSync } from "node:fs";
import { resolve } from "node:path";
import { isJsonObject, type JsonObject } from "@/lib/base/json";
import type { Scene } from "./event";
import { optionalText, parsed } from "./fields";
import { partOfFile } from "./part-of-file";
import { isBefore } from "./versions";

/** From this version on, an event's `cwd` is the command's folder. Before it, that is the turn's. */
export const NAMES_FOLDER = "0.166.0";

function bytesOf(path: string | undefined): Buffer {
  try {
    // To open a pipe would stall the hook, and Codex would then run the tool.
    return path !== undefined && statSync(path).isFile() ? readFileSync(path) : Buffer.alloc(0);
  } catch {
    return Buffer.alloc(0);
  }
}

/** The payload of the last record of a type, among the lines that hold `mark`. */
function lastRecord(transcript: Buffer, type: string, mark = type): JsonObject | undefined {
  for (let end = transcript.length; end > 0;) {
    const at = transcript.lastIndexOf(JSON.stringify(mark), end - 1);
    if (at < 0) break;
    const next = transcript.indexOf("\n", at);
    end = transcript.lastIndexOf("\n", at) + 1;
    const record = parsed(transcript.toString("utf8", end, next < 0 ? undefined : next));
    if (!isJsonObject(record) || !isJsonObject(record.payload)) continue;
    const { payload } = record;
    if (record.type === type || (payload.type === type && payload.call_id === mark)) return payload;
  }
  return undefined;
}

/** Whether the transcript's first record names a version that the hook can rely on. */
export function isRecent(input: JsonObject): boolean {
  const start = partOfFile(optionalText(input, "transcript_path"), "start", 4096);
  const version = /"cli_version":"([^"]+)"/.exec(start.split("\n")[0] ?? "")?.[1];
  return version !== undefined && !isBefore(version, NAMES_FOLDER);
}

/** Where a shell call starts. The event leaves out its `workdir`, which the transcript has unless a script made the call. */
export function placed(scene: Scene, input: JsonObject): Scene {
  const transcript = bytesOf(optionalText(input, "agent_transcript_path") ?? optionalText(input, "transcript_path"));
  const turn = optionalText(lastRecord(transcript, "turn_context") ?? {}, "cwd") ?? scene.cwd;
  if (turn !== scene.cwd) return { ...scene, roots: [turn] };
  const given = [
    input.tool_input,
    parsed(lastRecord(transcript, "function_call", optionalText(input, "tool_use_id"))?.arguments),
  ];
  const [own, recorded] = given.map((args) => (isJsonObject(args) ? args : undefined));
  const workdir = optionalText(own ?? {}, "workdir") ?? optionalText(recorded ?? {}, "workdir");
  if (workdir !== undefined) return { ...scene, cwd: resolve(turn, workdir), roots: [turn] };
  if (recorded) return scene;
  const version = optionalText(lastRecord(transcript, "session_meta") ?? {}, "cli_version");
  return version === undefined || isBefore(version, NAMES_FOLDER) ? { ...scene, unplaced: true } : scene;
}
