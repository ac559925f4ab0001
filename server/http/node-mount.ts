import type { IncomingMessage, ServerResponse } from "node:http";
import { pipeline } from "node:stream/promises";
import { logError } from "../log";
import type { Api, ApiRequest, ApiResponse } from "./exchange";

class NodeRequest implements ApiRequest {
  readonly method: string;
  readonly target: string;
  readonly peer?: string;
  private gone?: AbortController;

  constructor(
    private readonly incoming: IncomingMessage,
    private readonly outgoing: ServerResponse,
  ) {
    this.method = incoming.method ?? "GET";
    this.target = incoming.url ?? "/";
    this.peer = incoming.socket.remoteAddress;
  }

  readonly header = (name: string): string | undefined => this.incoming.headers[name]?.toString();
  readonly hasLeft = (): boolean => this.outgoing.closed && !this.outgoing.writableFinished;

  get body(): ApiRequest["body"] {
    // Left open on a refusal, or a caller who is still sending would see a broken connection and not the answer.
    return this.incoming.iterator({ destroyOnReturn: false });
  }

  /** Making one is slow, and few routes need it. */
  get signal(): AbortSignal {
    if (this.gone) return this.gone.signal;
    const gone = (this.gone = new AbortController());
    const follow = (): void => {
      if (this.hasLeft()) gone.abort();
    };
    follow();
    this.outgoing.on("close", follow);
    return gone.signal;
  }
}

export const requestOf = (incoming: IncomingMessage, outgoing: ServerResponse): ApiRequest =>
  new NodeRequest(incoming, outgoing);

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
