import { claudeCode } from "./claude-code";
import { codex } from "./codex";
import { copilot } from "./copilot";
import { cursor } from "./cursor";
import { gemini } from "./gemini";

export const CLIENTS = { "claude-code": claudeCode, codex, gemini, cursor, copilot };
export type ClientName = keyof typeof CLIENTS;
export const CLIENT_NAMES = Object.keys(CLIENTS) as ClientName[];

/** How long past `--wait` the hook may run before it denies. A client's timeout must be longer than both together. */
export const GRACE_SECONDS = 10;
