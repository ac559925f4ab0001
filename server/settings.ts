import { readCourtSettings, type CourtSettings } from "./court/settings";
import { readLimitSettings, type LimitSettings } from "./limits/settings";
import { readDestinations, type Destination } from "./notify/destinations";
import { readOperationsSettings, type OperationsSettings } from "./operations/settings";

/** What the host sets, in the environment. None of it can permit an action by itself. */
export type Settings = {
  /** Tier 0. */
  forbids: { tool: string; target: string }[];
  /** Where holds, halts and checkpoints are sent. */
  destinations: Destination[];
  anchorMinutes: number;
  /** While it is unset, no HMAC waiver counts. */
  waiverKey?: string;
  /** Nothing is asked of anyone that is not named here, and a release that cannot be looked up is unvetted. */
  vetting: { npm?: string; pypi?: string; osv?: string };
  court: CourtSettings;
  operations: OperationsSettings;
  limits: LimitSettings;
};

export function readSettings(env: Record<string, string | undefined>): Settings {
  const urlIn = (name: string): string | undefined => {
    const text = env[name]?.trim();
    if (text && !/^https?:$/.test(URL.parse(text)?.protocol ?? ""))
      throw new Error(`${name} must be an http or https URL.`);
    return text ? text.replace(/\/+$/, "") : undefined;
  };
  const anchorMinutes = Number(env.COUNTERSIGN_ANCHOR_MINUTES?.trim() || 10);
  if (!(anchorMinutes > 0 && anchorMinutes <= 1440))
    throw new Error("COUNTERSIGN_ANCHOR_MINUTES must be a number above 0, and at most 1440.");
  return {
    anchorMinutes,
    forbids: (env.COUNTERSIGN_FORBID ?? "")
      .split(/[\s,]+/)
      .filter(Boolean)
      .map(parseForbid),
    destinations: readDestinations(env),
    waiverKey: env.AGENTTEAMS_WAIVER_SIGNING_KEY || undefined,
    limits: readLimitSettings(env),
    court: readCourtSettings(env, urlIn),
    operations: readOperationsSettings(env),
    vetting: {
      npm: urlIn("COUNTERSIGN_NPM_URL"),
      pypi: urlIn("COUNTERSIGN_PYPI_URL"),
      osv: urlIn("COUNTERSIGN_OSV_URL"),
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
