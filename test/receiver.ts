import { createServer, type ServerResponse } from "node:http";
import { text } from "node:stream/consumers";
import { listenOnFreePort } from "./free-port";

export type Received = { headers: Record<string, string>; body: string; json: any; path: string };
export type Receiver = Awaited<ReturnType<typeof startReceiver>>;

/** Stands in for Slack or a webhook's endpoint, on loopback. Replace `answer` to make it misbehave. */
export async function startReceiver() {
  const server = createServer(async (request, response) => {
    const body = await text(request);
    const headers = request.headers as Received["headers"];
    receiver.requests.push({ headers, body, json: JSON.parse(body || "null"), path: request.url ?? "" });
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
