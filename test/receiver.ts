import { createServer, type ServerResponse } from "node:http";
import { buffer } from "node:stream/consumers";
import { listenOnFreePort } from "./free-port";

export type Received = { headers: Record<string, string>; bytes: Buffer; body: string; json: any; path: string };
export type Receiver = Awaited<ReturnType<typeof startReceiver>>;

/** Stands in for Slack or a webhook's endpoint, on loopback. Replace `answer` to make it misbehave. */
export async function startReceiver() {
  const server = createServer(async (request, response) => {
    const bytes = await buffer(request);
    const body = bytes.toString();
    const headers = request.headers as Received["headers"];
    // An encrypted push may begin with any byte.
    const json = body.startsWith("{") && !headers["content-encoding"] ? JSON.parse(body) : null;
    receiver.requests.push({ headers, bytes, body, json, path: request.url ?? "" });
    receiver.answer(response);
  });
  const host = `127.0.0.1:${await listenOnFreePort(server)}`;
  const receiver = {
    host,
    url: `http://${host}/services/private_path`,
    requests: [] as Received[],
    answer: (response: ServerResponse): unknown => response.end("ok"),
    answerWith(status: number, body = "", headers = {}) {
      receiver.answer = (response) => response.writeHead(status, headers).end(body);
    },
    close() {
      server.close();
      server.closeAllConnections();
    },
  };
  return receiver;
}
