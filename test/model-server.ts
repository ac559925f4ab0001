import { createServer, type IncomingHttpHeaders, type ServerResponse } from "node:http";
import { json } from "node:stream/consumers";
import { listenOnFreePort } from "./free-port";

const WIRES = ["local", "anthropic", "google"] as const;
export type Wire = (typeof WIRES)[number];
export const PROVIDER_KEY = "made-up-provider-key-0123";

export type Asked = {
  wire: Wire;
  /** Tests name each model after its seat. */
  model: string;
  headers: IncomingHttpHeaders;
  body: any;
  instructions: string;
  prompt: string;
  document: { evidence: string; exhibits?: { title: string; text: string }[]; objections?: any[] };
};

type Ending = "stop" | "length" | "refusal";
/** What a model says and how its answer ends, or a function that answers in its own way. */
export type Script = { says: unknown; ends?: Ending } | ((response: ServerResponse) => unknown);

const texts = (parts: any) => (typeof parts === "string" ? parts : parts.map((part: any) => part.text).join(""));

const FORMATS: Record<Wire, { read: (body: any) => [string, string]; write: (text: string, ends: Ending) => object }> =
  {
    local: {
      read: ({ messages }) => [texts(messages[0].content), texts(messages[1].content)],
      write: (content, ends) => ({
        id: "chatcmpl-1",
        object: "chat.completion",
        choices: [
          {
            index: 0,
            // A refusal can come with "stop", and beside content.
            message: { role: "assistant", content, refusal: ends === "refusal" ? "No." : null },
            finish_reason: ends === "length" ? "length" : "stop",
          },
        ],
        usage: { prompt_tokens: 900, completion_tokens: 100, total_tokens: 1000 },
      }),
    },
    anthropic: {
      read: ({ system, messages }) => [texts(system), texts(messages[0].content)],
      write: (text, ends) => ({
        id: "msg_1",
        type: "message",
        role: "assistant",
        content: [{ type: "text", text }],
        stop_reason: { stop: "end_turn", length: "max_tokens", refusal: "refusal" }[ends],
        usage: { input_tokens: 900, output_tokens: 100 },
      }),
    },
    google: {
      read: ({ systemInstruction, contents }) => [texts(systemInstruction.parts), texts(contents[0].parts)],
      write: (text, ends) => ({
        candidates: [
          {
            content: { role: "model", parts: [{ text }] },
            finishReason: { stop: "STOP", length: "MAX_TOKENS", refusal: "SAFETY" }[ends],
          },
        ],
        usageMetadata: { promptTokenCount: 900, candidatesTokenCount: 100, totalTokenCount: 1000 },
      }),
    },
  };

/** An opponent passes, a judge upholds everything, and an auditor finds no fault. */
export function agreeable({ document: { evidence, exhibits, objections } }: Asked): { says: any } {
  if (!objections) return { says: { evidence, verdict: "pass", objections: [] } };
  if (!exhibits) return { says: { evidence, faults: [] } };
  const rulings = objections.map(({ id }) => ({ objection: id, ruling: "upheld", reason: "It is borne out." }));
  return { says: { evidence, rulings } };
}

export function objecting({ document }: Asked, more = {}): { says: any } {
  const quotation = document.exhibits?.[0]?.text.split("\n")[0];
  const objection = {
    severity: "high",
    rule: "C-5",
    claim: "It is rash.",
    quotation,
    alternative: "Wait.",
    veto: false,
  };
  return { says: { evidence: document.evidence, verdict: "object", objections: [{ ...objection, ...more }] } };
}

/** A stand-in for three model providers on loopback, each in its own wire format. */
export async function startModels() {
  const models = {
    asked: [] as Asked[],
    script: agreeable as (asked: Asked) => Script | Promise<Script>,
    /** The settings that seat these models, such as `{ JUDGE: "google:judge" }`. */
    env: (seats: Record<string, string>) => ({
      ...Object.fromEntries(Object.entries(seats).map(([seat, model]) => [`COUNTERSIGN_${seat}`, model])),
      ...Object.fromEntries(
        WIRES.flatMap((wire) => [
          [`COUNTERSIGN_${wire.toUpperCase()}_URL`, `http://127.0.0.1:${port}/${wire}`],
          [`COUNTERSIGN_${wire.toUpperCase()}_API_KEY`, PROVIDER_KEY],
        ]),
      ),
    }),
    close: () => void server.close().closeAllConnections(),
  };
  const server = createServer(async (request, response) => {
    const route =
      /^\/(?:(local)\/chat\/completions|(anthropic)\/messages|(google)\/models\/(.+):generateContent)$/.exec(
        request.url ?? "",
      );
    if (!route) return void response.writeHead(404).end();
    const wire = (route[1] ?? route[2] ?? route[3]) as Wire;
    const body: any = await json(request);
    const [instructions, prompt] = FORMATS[wire].read(body);
    const asked = {
      wire,
      model: route[4] ?? body.model,
      headers: request.headers,
      body,
      instructions,
      prompt,
      document: JSON.parse(prompt),
    };
    models.asked.push(asked);
    const script = await models.script(asked);
    if (typeof script === "function") return void script(response);
    const text = typeof script.says === "string" ? script.says : JSON.stringify(script.says);
    response
      .setHeader("content-type", "application/json")
      .end(JSON.stringify(FORMATS[wire].write(text, script.ends ?? "stop")));
  });
  const port = await listenOnFreePort(server);
  return models;
}
