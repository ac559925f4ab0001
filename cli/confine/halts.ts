import { subscribe } from "node:diagnostics_channel";
import type { Socket } from "node:net";
import { matchesAny } from "@/lib/base/pattern";
import type { Send } from "@/lib/client/agent-run";

const WATCH_MS = 2000;

/** Throws while a halt stops one of the runs, and if the gate cannot say. */
export async function requireUnhalted(api: Send, runs: Iterable<string>): Promise<void> {
  const views = await Promise.all([...runs].map((id) => api("getRun", { id })));
  const halted = views.find(({ haltedBecause }) => haltedBecause !== undefined);
  if (halted) throw new Error(`A halt stands over the run ${halted.id}: ${halted.haltedBecause ?? ""}`);
}

/** Cuts the proxy's open connections when `check` fails, but for those to the `spared` hosts and ports. */
export function cutUnless(check: () => Promise<void>, spared: string[]): void {
  const open = new Set<Socket>();
  // The library asks once for each connection and keeps no handle on it, but Node announces every socket.
  subscribe("net.client.socket", (message) => {
    const { socket } = message as { socket: Socket };
    let name: string | undefined;
    socket.once("lookup", (_error, _address, _family, host: string) => (name = host));
    socket.once("close", () => open.delete(socket));
    socket.once("connect", () => {
      const { remoteAddress = "", remotePort } = socket;
      if (remotePort && !matchesAny(spared, `${name ?? remoteAddress}:${remotePort}`)) open.add(socket);
    });
  });
  setInterval(() => {
    if (open.size > 0) check().catch(() => open.forEach((socket) => socket.destroy()));
  }, WATCH_MS).unref();
}
