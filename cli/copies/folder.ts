import { readdirSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { sha256 } from "@noble/hashes/sha2.js";
import { unlessMissing } from "@/server/gateway/links";
import { homeFolder } from "../settings";

// Where copies lie. The hook reads this on every call, and loads the rest only for one that may change files.

/** A client starts the hook without `COUNTERSIGN_HOME`, so the key file that `connect` wrote says where that is. */
export function homeOf(keyFile = ""): string | undefined {
  const hooks = dirname(dirname(keyFile));
  return basename(hooks) === "hooks" ? dirname(hooks) : undefined;
}

export function copiesFolder(keyFile?: string): string {
  return join(homeOf(keyFile) ?? homeFolder(), "copies");
}

// node:crypto takes longer to load than these few hashes take without it.
export const digest = (text: string): string => Buffer.from(sha256(Buffer.from(text))).toString("hex", 0, 16);

export const namesIn = (folder: string): string[] => (unlessMissing(() => readdirSync(folder)) ?? []).sort();

/** The file of a call that is being watched. `session` is the client's name for its run. */
export const watchName = (session: string, caseId = ""): string => `${digest(session)}.${encodeURIComponent(caseId)}`;

export function watchNames(folder: string, session?: string): string[] {
  const prefix = session === undefined ? "" : watchName(session);
  return namesIn(join(folder, "watched")).filter((name) => name.startsWith(prefix));
}
