import type { z } from "zod";
import { agentRoutes } from "./agent";
import { auditRoutes } from "./audit";
import { caseRoutes } from "./cases";
import { courtRoutes } from "./court";
import { governanceRoutes } from "./governance";
import { historyRoutes } from "./history";
import { ledgerRoutes } from "./ledger";
import { notificationRoutes } from "./notifications";
import { overviewRoutes } from "./overview";
import { retentionRoutes } from "./retention";
import { searchRoutes } from "./search";
import { ssoRoutes } from "./sso";
import { streamRoutes } from "./streams";
import { upstreamRoutes } from "./upstreams";
import { waiverRoutes } from "./waivers";

/** The sections of docs/api.md, and the tags of the OpenAPI document. */
export const SECTIONS = {
  agents: agentRoutes,
  cases: { ...caseRoutes, ...courtRoutes, ...searchRoutes, ...overviewRoutes },
  history: { ...historyRoutes, ...auditRoutes },
  governance: { ...governanceRoutes, ...ssoRoutes, ...waiverRoutes, ...retentionRoutes },
  server: { ...ledgerRoutes, ...notificationRoutes, ...streamRoutes, ...upstreamRoutes },
};

/** The whole API. The server's handlers, the client and the OpenAPI document are all typed by this table. */
export const routes = {
  ...SECTIONS.agents,
  ...SECTIONS.cases,
  ...SECTIONS.history,
  ...SECTIONS.governance,
  ...SECTIONS.server,
};

export type Routes = typeof routes;
export type RouteName = keyof Routes;

/** What a caller supplies. No path has a parameter other than `:id`. */
export type RouteInput<N extends RouteName> = (Routes[N]["path"] extends `${string}:id${string}`
  ? { id: string }
  : unknown) &
  (Routes[N] extends { query: infer Q } ? { query?: z.input<Q> } : unknown) &
  (Routes[N] extends { body: infer B } ? { body: z.input<B> } : unknown);

export type RouteAnswer<N extends RouteName> = Routes[N] extends { answer: infer A } ? z.output<A> : never;
export type JsonRouteName = { [N in RouteName]: Routes[N] extends { answer: unknown } ? N : never }[RouteName];
