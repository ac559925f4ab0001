import { prometheusContentType } from "prom-client";
import { sha256 } from "@/lib/encoding/hash";
import { Refusal } from "@/lib/errors";
import { failure } from "../api/dispatch";
import type { Api, ApiRequest, ApiResponse } from "../api/exchange";
import { checkHost, PROTECTIVE_HEADERS } from "../api/site";
import type { Context } from "../context";
import { logLine } from "../log";
import { Metrics } from "./metrics";
import { requireReady } from "./readiness";
import { routeName } from "./route-name";

const PROBE = /^\/api\/(live|ready|metrics)(?:\?|$)/;

function answer(type: string, body: string): ApiResponse {
  return { status: 200, headers: { "content-type": type, "cache-control": "no-store", ...PROTECTIVE_HEADERS }, body };
}

/** The API with what operators need around it: probes, metrics, and a line for each request if they ask for it. */
export function operate(context: Context, api: Api): Api {
  const { logLevel, metricsToken } = context.settings.operations;
  const metrics = metricsToken ? new Metrics(context) : undefined;

  // A scraper may use any host name. Its token is what a page elsewhere lacks.
  async function scrape({ header }: ApiRequest): Promise<ApiResponse> {
    if (!metrics || !metricsToken) throw new Refusal("not_found", "Set COUNTERSIGN_METRICS_TOKEN to serve metrics.");
    const bearer = /^Bearer +(\S+) *$/i.exec(header("authorization") ?? "")?.[1] ?? "";
    // Comparing hashes takes no longer for a nearer guess.
    if (sha256(bearer) !== sha256(metricsToken))
      throw new Refusal("unauthenticated", "Send the metrics token as a bearer token.");
    return answer(prometheusContentType, await metrics.text());
  }

  async function probe(name: string, request: ApiRequest): Promise<ApiResponse> {
    if (request.method !== "GET") throw new Refusal("wrong_method", "This route takes GET.");
    if (name === "metrics") return scrape(request);
    checkHost(request, context.publicUrl);
    if (name === "ready") await requireReady(context);
    return answer("application/json", '{"ok":true}');
  }

  async function observed(request: ApiRequest): Promise<ApiResponse> {
    const start = performance.now();
    const response = await api(request);
    const ms = performance.now() - start;
    const route = routeName(request.method, request.target.split("?", 1)[0] ?? "");
    metrics?.observe(route, response.status, ms / 1000);
    if (logLevel === "debug") logLine("debug", route, "Answered.", { status: response.status, ms: +ms.toFixed(1) });
    return response;
  }

  const inner = metrics || logLevel === "debug" ? observed : api;
  return (request) => {
    const name = PROBE.exec(request.target)?.[1];
    return name ? probe(name, request).catch((error: unknown) => failure(request, error)) : inner(request);
  };
}
