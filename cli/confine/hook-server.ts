import { spawn, type ChildProcessWithoutNullStreams } from "node:child_process";
import { once } from "node:events";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { randomHex } from "@/lib/base/bytes";
import type { JsonObject } from "@/lib/base/json";
import { HOOK_PROGRAM } from "../connect/entries";
import { CLIENT_NAMES, CLIENTS, dialectOf } from "../hook/clients";
import type { HookEvent } from "../hook/event";
import { titleFor, type Relayed } from "../hook/relay";
import type { Senders } from "./senders";

type Setting = {
  root: string;
  keyFile?: string;
  env: NodeJS.ProcessEnv;
  senders: Senders;
  onRun: (id: string) => void;
};

/**
 * Runs the hook outside the sandbox for the one inside it, which has no key, journal or copies. The caller chooses
 * only the client's dialect, the wait and the event.
 */
export async function serveHook({ root, keyFile, env, senders, onRun }: Setting): Promise<{ url: URL; close(): void }> {
  // Other users of this machine can reach the port too.
  const path = `/${randomHex(16)}`;

  async function answer(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const { pathname, searchParams } = new URL(request.url ?? "", "http://localhost");
    const client = CLIENT_NAMES.find((name) => name === searchParams.get("client"));
    if (pathname !== path || !client) return void response.writeHead(404).end();
    const wait = searchParams.has("wait") ? ["--wait", String(Number(searchParams.get("wait")))] : [];
    const words = [join(root, "bin", HOOK_PROGRAM), client, ...wait, ...(keyFile ? ["--key-file", keyFile] : [])];
    const sent = await text(request);
    const input = JSON.parse(sent) as JsonObject;
    const dialect = dialectOf(CLIENTS[client], input);
    let event: HookEvent = { type: "idle" };
    try {
      event = dialect.read(input);
    } catch {
      // The hook meets the same fault, and answers it in the client's dialect.
    }
    const COUNTERSIGN_SENDER = senders.of(event, await titleFor(sent));
    // Detached, so that Ctrl-C at the terminal cuts no receipt short.
    const hook = spawn(process.execPath, words, {
      env: { ...env, COUNTERSIGN_SENDER },
      detached: true,
      stdio: ["pipe", "pipe", "pipe", "ipc"],
    }) as ChildProcessWithoutNullStreams;
    hook.on("message", onRun);
    hook.stdin.on("error", () => undefined).end(sent);
    // Nobody is left to run a call that is signed later.
    response.on("close", () => hook.kill());
    const [stdout, stderr] = await Promise.all([text(hook.stdout), text(hook.stderr), once(hook, "close")]);
    const passed = dialect.pass ? JSON.stringify(dialect.pass("call")) : "";
    if (event.type === "call" && hook.exitCode === 0 && stdout.trim() === passed) senders.allowed(event.call);
    response.end(JSON.stringify({ stdout, stderr, code: hook.exitCode ?? 2 } satisfies Relayed));
  }

  const server = createServer((request, response) => void answer(request, response).catch(() => response.destroy()));
  await once(server.listen(0, "127.0.0.1"), "listening");
  const url = new URL(`http://127.0.0.1:${(server.address() as AddressInfo).port}${path}`);
  return { url, close: () => server.close().closeAllConnections() };
}
