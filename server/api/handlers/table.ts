import type { Routes } from "@/lib/client/routes/table";
import type { Handlers } from "../handler";
import { agentHandlers } from "./agent";
import { auditHandlers } from "./audit";
import { caseHandlers } from "./cases";
import { courtHandlers } from "./court";
import { governanceHandlers } from "./governance";
import { historyHandlers } from "./history";
import { ledgerHandlers } from "./ledger";
import { notificationHandlers } from "./notifications";
import { overviewHandlers } from "./overview";
import { retentionHandlers } from "./retention";
import { searchHandlers } from "./search";
import { ssoHandlers } from "./sso";
import { streamHandlers } from "./streams";
import { upstreamHandlers } from "./upstreams";
import { waiverHandlers } from "./waivers";

export const handlers: Handlers<Routes> = {
  ...agentHandlers,
  ...auditHandlers,
  ...caseHandlers,
  ...courtHandlers,
  ...governanceHandlers,
  ...historyHandlers,
  ...ledgerHandlers,
  ...notificationHandlers,
  ...overviewHandlers,
  ...retentionHandlers,
  ...searchHandlers,
  ...ssoHandlers,
  ...streamHandlers,
  ...upstreamHandlers,
  ...waiverHandlers,
};
