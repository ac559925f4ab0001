import { isRefusal, Refusal, unreachable, type ErrorCode } from "@/lib/base/errors";
import { MAX_BODY_BYTES, RATE_RETRIES } from "@/lib/base/limits";
import { pause } from "@/lib/base/time";
import type { AgentRoute, Send } from "@/lib/client/agent-run";
import { exchange } from "./exchange";
import type { Access } from "./options";

/** The route table and `fetch` each take longer to load than a whole hook call, so these few routes are repeated. */
export const ROUTES: Record<AgentRoute, string> = {
  getManifest: "GET /api/v1/manifest",
  openRun: "POST /api/v1/runs",
  getRun: "GET /api/v1/runs/:id",
  instruct: "POST /api/v1/runs/:id/instructions",
  observe: "POST /api/v1/runs/:id/observations",
  tellSealed: "POST /api/v1/runs/:id/sealed",
  offerTools: "POST /api/v1/offers",
  propose: "POST /api/v1/runs/:id/cases",
  explain: "POST /api/v1/cases/:id/account",
  getCase: "GET /api/v1/cases/:id",
  redeem: "POST /api/v1/capabilities/redeem",
  report: "POST /api/v1/cases/:id/receipt",
  reportChanges: "POST /api/v1/cases/:id/changes",
};

const RETRY_MS = 1000;

type Input = { id?: string; query?: { wait?: number }; body?: unknown };

export function apiOf({ url, key, home }: Access): Send {
  if (!/^https?:\/\//i.test(url) || !URL.canParse(url)) throw new Error(`"${url}" is not a server's address.`);
  if (/[^!-~]/.test(key)) throw new Error("The agent key holds a character that no key has.");
  const { origin } = new URL(url);
  const send = async (name: AgentRoute, input: unknown, retries: number): Promise<unknown> => {
    const { id = "", query, body } = input as Input;
    const [method = "", route = ""] = ROUTES[name].split(" ");
    const path = route.replace(":id", encodeURIComponent(id)) + (query ? `?wait=${query.wait ?? 0}` : "");
    const payload = body === undefined ? "" : JSON.stringify(body);
    // The server would hang up before such a body was out, which would look like an outage.
    if (Buffer.byteLength(payload) > MAX_BODY_BYTES) {
      throw new Refusal(
        "too_large",
        `A call may hold at most ${MAX_BODY_BYTES / 1024 / 1024} MiB. Make it in smaller steps.`,
      );
    }
    const headers = { authorization: `Bearer ${key}`, ...(payload && { "content-type": "application/json" }) };
    const request = { method, url: new URL(origin + path), headers, body: payload };
    const { status, text } = await exchange(request).catch((error: unknown) => {
      throw unreachable(`The server at ${origin}`, error);
    });
    const answer = objectIn(text);
    if (status === 200 && answer) return answer;
    if (answer?.error?.code === "rate_limited" && retries > 0) {
      await pause(RETRY_MS);
      return send(name, input, retries - 1);
    }
    if (answer?.error?.code) throw new Refusal(answer.error.code, answer.error.message);
    throw new Refusal("unavailable", `The server at ${origin} answered ${status ?? 0}, and not as Countersign.`);
  };
  // Tried once, so that a server that cannot start is not started over and over.
  let woken: Promise<boolean> | undefined;
  return (name, input) =>
    send(name, input, RATE_RETRIES).catch(async (error: unknown) => {
      if (home === undefined || !isRefusal(error) || error.code !== "unavailable") throw error;
      woken ??= import("@/cli/local/start").then(({ wakeLocal }) => wakeLocal(home, url));
      if (!(await woken)) throw error;
      // If the first request did arrive, its answer is lost, so no tool has run on it.
      return send(name, input, RATE_RETRIES);
    }) as never;
}

function objectIn(text: string): { error?: { code?: ErrorCode; message: string } } | undefined {
  try {
    const value: unknown = JSON.parse(text);
    return value instanceof Object ? value : undefined;
  } catch {
    return undefined;
  }
}
