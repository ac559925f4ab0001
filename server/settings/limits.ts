import { numberIn, type Env } from "./env";

/** The rates and counts are for one caller on one node. Only `holds` is counted across nodes. */
export type LimitSettings = {
  perSecond: number;
  /** Requests that are being read, are in line or are being decided. */
  requests: number;
  waits: number;
  streams: number;
  holds: number;
  /** Failed sign-ins and wrong codes in a minute. */
  attempts: number;
  /** How many proxies stand in front, each adding to `X-Forwarded-For`. */
  proxies: number;
};

export function readLimitSettings(env: Env): LimitSettings {
  return {
    perSecond: numberIn(env, "COUNTERSIGN_MAX_RATE"),
    requests: numberIn(env, "COUNTERSIGN_MAX_REQUESTS"),
    waits: numberIn(env, "COUNTERSIGN_MAX_WAITS"),
    streams: numberIn(env, "COUNTERSIGN_MAX_STREAMS"),
    holds: numberIn(env, "COUNTERSIGN_MAX_HOLDS"),
    attempts: numberIn(env, "COUNTERSIGN_MAX_ATTEMPTS"),
    proxies: numberIn(env, "COUNTERSIGN_PROXIES"),
  };
}
