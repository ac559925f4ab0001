import { readFileSync } from "node:fs";
import { join } from "node:path";
import { unlessMissing } from "@/server/gateway/links";

/** How the local server is started. Only a person's own command writes it, so a hook's surroundings choose none of it. */
export type LocalRecord = { port: number; node: string; root: string; version: string; userHome: string };

/** The server that `connect` runs on this machine. `home` is `COUNTERSIGN_HOME`. */
export type Local = LocalRecord & { home: string; url: string };

type LocalFiles = Record<"record" | "settings" | "log" | "lock" | "data" | "pid", string>;

export function filesOf(home: string): LocalFiles {
  return {
    record: join(home, "server.json"),
    settings: join(home, "server.env"),
    log: join(home, "server.log"),
    lock: join(home, "server.lock"),
    data: join(home, "server"),
    pid: join(home, "server", "pid"),
  };
}

export const urlOf = (port: number): string => `http://localhost:${port}`;

export function localOf(home: string, record: LocalRecord): Local {
  return { ...record, home, url: urlOf(record.port) };
}

/** Undefined where there is no local server. The hook loads this, so no schema checks the file. */
export function readLocal(home: string): Local | undefined {
  const path = filesOf(home).record;
  const bytes = unlessMissing(() => readFileSync(path));
  if (bytes === undefined) return undefined;
  try {
    const record = JSON.parse(new TextDecoder().decode(bytes)) as LocalRecord;
    const { port, node, root, version, userHome } = record;
    const isWhole = Number.isInteger(port) && [node, root, version, userHome].every((text) => typeof text === "string");
    if (isWhole) return localOf(home, record);
  } catch {
    // Told below, with what to do.
  }
  throw new Error(`${path} is damaged. Delete it, and run "countersign local start --port N" with the port it had.`);
}
