import { existsSync } from "node:fs";
import type { Options } from "./options";

/** How the hook outside the sandbox ended. */
export type Relayed = { stdout: string; stderr: string; code: number };

/** Who sent an event from inside a sandbox. It is `unsure` while a call is open, whose command it could be. */
export type Sender = "client" | "script" | "unsure";

/** What the hook calls itself while it waits, so that `countersign run` can find the process that sent an event. */
export async function titleFor(event: string): Promise<string> {
  const { createHash } = await import("node:crypto");
  return `countersign:${createHash("sha256").update(event).digest("base64url").slice(0, 24)}`;
}

/** Where `countersign run` serves the hook. A hook that has a key never asks, so no variable can take it past its gate. */
export function relayOf({ keyFile }: Options): string | undefined {
  const { COUNTERSIGN_RELAY: relay, COUNTERSIGN_KEY: key } = process.env;
  return !relay || (keyFile === undefined ? key : existsSync(keyFile)) ? undefined : relay;
}

/** The sandbox's proxy is the only way out of it. */
export async function relayTo(relay: string, client: string, { wait }: Options, event: string): Promise<Relayed> {
  const { request } = await import("node:http");
  process.title = await titleFor(event);
  const url = new URL(relay);
  url.search = String(new URLSearchParams({ client, ...(wait !== undefined && { wait: String(wait) }) }));
  const { port, username, password } = new URL(process.env.HTTP_PROXY ?? "http://localhost");
  const login = btoa(decodeURIComponent(`${username}:${password}`));
  const headers = { host: url.host, "proxy-authorization": `Basic ${login}` };
  const answer = await new Promise<string>((resolve, reject) => {
    request({ host: "127.0.0.1", port, method: "POST", path: url.href, headers, agent: false }, (response) => {
      let text = "";
      response.setEncoding("utf8").on("data", (chunk: string) => (text += chunk));
      response.on("error", reject).on("end", () => resolve(response.statusCode === 200 ? text : "{}"));
    })
      .on("error", reject)
      .end(event);
  });
  const relayed = JSON.parse(answer) as Partial<Relayed>;
  if (typeof relayed.code !== "number") throw new Error('"countersign run" did not answer for the hook.');
  return relayed as Relayed;
}
