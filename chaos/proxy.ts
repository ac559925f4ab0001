import { connect, createServer, type Socket } from "node:net";
import { listenOnFreePort } from "@/test/free-port";

export type Proxy = Awaited<ReturnType<typeof startProxy>>;

/** The network between one node and a database on loopback. */
export async function startProxy(databaseUrl: string) {
  const url = new URL(databaseUrl);
  const target = Number(url.port);
  const sockets = new Set<Socket>();
  let silent = false;
  let trap: { text: string; sprung: () => void } | undefined;

  const server = createServer({ noDelay: true }, (near) => {
    const far = connect({ port: target, host: "127.0.0.1", noDelay: true });
    let sprung: (() => void) | undefined;
    near.on("data", (chunk: Buffer) => {
      if (trap && chunk.includes(trap.text)) [sprung, trap] = [trap.sprung, undefined];
      far.write(chunk);
    });
    far.on("data", (chunk: Buffer) => {
      if (!sprung) return void near.write(chunk);
      near.destroy();
      sprung();
    });
    for (const [socket, other] of [
      [near, far],
      [far, near],
    ] as const) {
      sockets.add(socket);
      if (silent) socket.pause();
      socket.on("error", () => undefined);
      socket.on("close", () => {
        sockets.delete(socket);
        other.destroySoon();
        sprung?.();
      });
    }
  });
  url.port = String(await listenOnFreePort(server));

  const cut = () => sockets.forEach((socket) => socket.resetAndDestroy());
  return {
    url: url.href,
    cut,
    /** Nothing passes and nothing is closed. What was sent meanwhile arrives late. */
    silence(on: boolean) {
      silent = on;
      for (const socket of sockets) socket[on ? "pause" : "resume"]();
    },
    /** The next statement that holds `text` is run and committed, and its connection drops in place of the answer. */
    loseAnswerTo: (text: string) => new Promise<void>((sprung) => (trap = { text, sprung })),
    close() {
      server.close();
      cut();
    },
  };
}
