import { EventEmitter, once } from "node:events";
import { createServer, type Server } from "node:http";
import type { AddressInfo } from "node:net";
import { Refusal } from "@/lib/base/errors";
import { ARRIVAL_MS } from "@/lib/base/limits";
import { createApi } from "./api/dispatch";
import type { Context } from "./context";
import { resumeDemos } from "./demo/demo";
import { failure } from "./http/failure";
import { requestOf, respond, serveApi } from "./http/node-mount";
import { checkHost } from "./http/site";
import { startNode, type Node, type NodeOptions } from "./node";
import { Drain } from "./operations/drain";
import { operate } from "./operations/operate";
import { pagesOnDemand, type Handle } from "./pages";
import { parsePublicUrl } from "./settings/public-url";

export type ServeOptions = Omit<NodeOptions, "publicUrl"> & {
  port: number;
  host: string;
  publicUrl?: string;
  /** False serves the API alone, which needs no Next build. */
  pages?: boolean;
  /** How long a request may take to arrive. */
  arrivalMs?: number;
};

export type Serving = { url: string; setupLink: string | null; context: Context; close: () => Promise<void> };

const START_WAIT_MS = 5000;

export async function serve(options: ServeOptions): Promise<Serving> {
  const given = options.publicUrl ? parsePublicUrl(options.publicUrl) : undefined;
  const start = new EventEmitter().setMaxListeners(0);
  // A proxy sends calls as soon as the port is open, and would not take a refused one to another node.
  let handle: Handle = async (incoming, outgoing) => {
    await once(start, "done", { signal: AbortSignal.timeout(START_WAIT_MS) }).catch(() => {
      throw new Refusal("unavailable", "The server is starting.");
    });
    if (!outgoing.destroyed) return handle(incoming, outgoing);
  };
  const drain = new Drain();
  const { arrivalMs = ARRIVAL_MS } = options;
  const timeouts = { requestTimeout: arrivalMs, connectionsCheckingInterval: Math.ceil(arrivalMs / 12) };
  const server = createServer(timeouts, (incoming, outgoing) => {
    drain.track(outgoing);
    handle(incoming, outgoing).catch((error: unknown) => {
      if (outgoing.headersSent) outgoing.destroy();
      else void respond(outgoing, failure(requestOf(incoming, outgoing), error));
    });
  });
  // Longer than clients keep idle connections, so that they never send into one that is being closed.
  server.keepAliveTimeout = 65_000;
  // The port comes first: a busy one should be reported at once, and port 0 decides the address.
  const port = await listen(server, options);
  const url = given ?? `http://localhost:${port}`;
  try {
    const pages = options.pages === false ? undefined : pagesOnDemand(options.root, port);
    const { context, setupLink, close } = await startNode({ ...options, publicUrl: url });
    await resumeDemos(context, createApi(context));
    const api = operate(context, createApi(context));
    handle = async (incoming, outgoing) => {
      if (!pages || /^\/api(\/|\?|$)/.test(incoming.url ?? "")) return serveApi(api, incoming, outgoing);
      checkHost(requestOf(incoming, outgoing), url);
      return pages(incoming, outgoing);
    };
    start.emit("done");
    return { url, setupLink, context, close: () => stop(server, drain, close) };
  } catch (error) {
    server.close();
    server.closeAllConnections();
    throw error;
  }
}

async function listen(server: Server, { port, host }: ServeOptions): Promise<number> {
  try {
    await once(server.listen(port, host), "listening");
    return (server.address() as AddressInfo).port;
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== "EADDRINUSE") throw error;
    throw new Error(`Port ${port} is in use. Stop what is using it, or choose another with --port.`, { cause: error });
  }
}

/** Takes no new requests, lets those under way be answered, and only then cuts connections. */
async function stop(server: Server, drain: Drain, closeNode: Node["close"]): Promise<void> {
  server.close();
  // Before the last checkpoint, so that nothing is answered after it.
  await closeNode(() => drain.finish().then(() => server.closeAllConnections()));
}
