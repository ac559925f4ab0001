import { readCourtSettings, type CourtSettings } from "./court";
import { readDestinations, readPushOrigins, type Destination } from "./destinations";
import { listIn, numberIn, urlIn, type Env } from "./env";
import { readLimitSettings, type LimitSettings } from "./limits";
import { readOperationsSettings, type OperationsSettings } from "./operations";
import { readSsoSettings, type SsoSettings } from "./sso";
import { readStreams, type Stream } from "./streams";

/** What the host sets, in the environment. None of it can permit an action by itself. */
export type Settings = {
  /** Tier 0. */
  forbids: { tool: string; target: string }[];
  /** Where holds, halts and checkpoints are sent. */
  destinations: Destination[];
  /** Push services that the host allows, beside those of the browsers. */
  pushOrigins: string[];
  /** Where every entry is sent. */
  streams: Stream[];
  anchorMinutes: number;
  /** While it is unset, no HMAC waiver counts. */
  waiverKey?: string;
  /** The only services at which the server looks up releases. */
  vetting: { npm?: string; pypi?: string; osv?: string };
  sso: SsoSettings;
  court: CourtSettings;
  operations: OperationsSettings;
  limits: LimitSettings;
};

export function readSettings(env: Env): Settings {
  return {
    anchorMinutes: numberIn(env, "COUNTERSIGN_ANCHOR_MINUTES"),
    forbids: listIn(env, "COUNTERSIGN_FORBID").map(parseForbid),
    destinations: readDestinations(env),
    pushOrigins: readPushOrigins(env),
    streams: readStreams(env),
    waiverKey: env.AGENTTEAMS_WAIVER_SIGNING_KEY || undefined,
    limits: readLimitSettings(env),
    sso: readSsoSettings(env),
    court: readCourtSettings(env),
    operations: readOperationsSettings(env),
    vetting: {
      npm: urlIn(env, "COUNTERSIGN_NPM_URL"),
      pypi: urlIn(env, "COUNTERSIGN_PYPI_URL"),
      osv: urlIn(env, "COUNTERSIGN_OSV_URL"),
    },
  };
}

/** `TARGET` for every tool, or `TOOL=TARGET`. */
function parseForbid(text: string): Settings["forbids"][number] {
  const [, tool = "*", target = ""] = /^(?:([\w*.-]+)=)?(.*)$/.exec(text) ?? [];
  if (target === "")
    throw new Error(`COUNTERSIGN_FORBID has "${text}", with no target. Write ${tool}=* to forbid the tool.`);
  return { tool, target };
}
