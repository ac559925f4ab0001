import http from "node:http";
import type { RouteAnswer, RouteInput } from "@/lib/client/routes/table";
import { Refusal, type ErrorCode } from "@/lib/errors";
import type { Access } from "./options";

/** The route table and `fetch` each take longer to load than a whole hook call, so these few routes are repeated. */
export const ROUTES = {
  getManifest: "GET /api/v1/manifest",
  openRun: "POST /api/v1/runs",
  instruct: "POST /api/v1/runs/:id/instructions",
  observe: "POST /api/v1/runs/:id/observations",
  propose: "POST /api/v1/runs/:id/cases",
  getCase: "GET /api/v1/cases/:id",
  report: "POST /api/v1/cases/:id/receipt",
} as const;

export type Api = <N extends keyof typeof ROUTES>(name: N, input: RouteInput<N>) => Promise<RouteAnswer<N>>;

type Input = { id?: string; query?: { wait?: number }; body?: unknown };

export function apiOf({ url, key }: Access): Api {
  if (!/^https?:\/\//i.test(url) || !URL.canParse(url)) throw new Error(`"${url}" is not a server's address.`);
  const { origin, protocol } = new URL(url);
  return async (name, input) => {
    const { id = "", query, body } = input as Input;
    const [method, route = ""] = ROUTES[name].split(" ");
    const path = route.replace(":id", encodeURIComponent(id)) + (query ? `?wait=${query.wait ?? 0}` : "");
    const payload = body === undefined ? undefined : JSON.stringify(body);
    const headers = { authorization: `Bearer ${key}`, ...(payload && { "content-type": "application/json" }) };
    const { request } = protocol === "https:" ? await import("node:https") : http;
    const { status, text } = await new Promise<{ status?: number; text: string }>((resolve, reject) => {
      const fail = (): void => reject(new Refusal("unavailable", `The server at ${origin} cannot be reached.`));
      request(origin + path, { method, headers }, (response) => {
        let text = "";
        response.setEncoding("utf8").on("data", (chunk: string) => (text += chunk));
        response.on("end", () => resolve({ status: response.statusCode, text })).on("error", fail);
      })
        .on("error", fail)
        .end(payload);
    });
    const answer = objectIn(text);
    if (status === 200 && answer) return answer as never;
    if (answer?.error?.code) throw new Refusal(answer.error.code, answer.error.message);
    throw new Refusal("unavailable", `The server at ${origin} answered ${status ?? 0}, and not as Countersign.`);
  };
}

function objectIn(text: string): { error?: { code?: ErrorCode; message: string } } | undefined {
  try {
    const value: unknown = JSON.parse(text);
    return value instanceof Object ? value : undefined;
  } catch {
    return undefined;
  }
}
