import type { IncomingMessage, ServerResponse } from "node:http";
import { pipeline } from "node:stream/promises";
import { logError } from "../log";
import type { Api, ApiRequest, ApiResponse } from "./exchange";

export function requestOf(incoming: IncomingMessage, outgoing: ServerResponse): ApiRequest {
  const gone = new AbortController();
  let left = false;
  outgoing.on("close", () => {
    left = !outgoing.writableFinished;
    if (left) gone.abort();
  });
  return {
    method: incoming.method ?? "GET",
    target: incoming.url ?? "/",
    peer: incoming.socket.remoteAddress,
    header: (name) => incoming.headers[name]?.toString(),
    // Left open on a refusal, or a caller who is still sending would see a broken connection and not the answer.
    body: { [Symbol.asyncIterator]: () => incoming.iterator({ destroyOnReturn: false }) },
    // Node makes a signal when it is first read, which is slow, and few routes need one.
    get signal() {
      return gone.signal;
    },
    hasLeft: () => left,
  };
}

export async function respond(outgoing: ServerResponse, { status, headers, body }: ApiResponse): Promise<void> {
  outgoing.req.resume();
  if (typeof body === "string") {
    outgoing.writeHead(status, { "content-length": Buffer.byteLength(body), ...headers }).end(body);
    return;
  }
  await pipeline(body, outgoing.writeHead(status, headers)).catch((error: unknown) => {
    if ((error as NodeJS.ErrnoException).code !== "ERR_STREAM_PREMATURE_CLOSE") logError("streaming an answer", error);
  });
}

/** The API straight on `node:http`, which is many times faster than a Next route. */
export async function serveApi(api: Api, incoming: IncomingMessage, outgoing: ServerResponse): Promise<void> {
  await respond(outgoing, await api(requestOf(incoming, outgoing)));
}
