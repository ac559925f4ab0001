import type { z } from "zod";
import type { RouteAnswer, RouteName, Routes } from "@/lib/client/routes/table";
import type { AgentRecord } from "@/lib/state/records";
import type { Context } from "../context";
import type { Session } from "../people/sessions";
import type { Caller } from "./caller";
import type { Api, ApiRequest } from "./exchange";

type CallerFor<A> = A extends "public" | "agent-or-person"
  ? Caller
  : A extends "agent"
    ? { agent: AgentRecord }
    : { session: Session };

export type Call<N extends RouteName> = CallerFor<Routes[N]["access"]> & {
  context: Context;
  request: ApiRequest;
  id: string;
  query: Routes[N] extends { query: infer Q } ? z.output<Q> : undefined;
  body: Routes[N] extends { body: infer B } ? z.output<B> : undefined;
  signal: AbortSignal;
  /** The answer's headers. */
  headers: Record<string, string>;
  /** This very API, for the demo agent. */
  api: Api;
};

type Answer<N extends RouteName> = Routes[N] extends { media: string }
  ? string | AsyncIterable<string>
  : RouteAnswer<N>;

/** One handler for each route of a table, given a caller who was admitted and input that was validated. */
export type Handlers<T> = { [N in keyof T & RouteName]: (call: Call<N>) => Answer<N> | Promise<Answer<N>> };

export const DONE = { ok: true } as const;
