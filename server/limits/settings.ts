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

export function readLimitSettings(env: Record<string, string | undefined>): LimitSettings {
  const count = (name: string, fallback: number, least = 1): number => {
    const value = Number(env[name]?.trim() || fallback);
    if (!Number.isSafeInteger(value) || value < least) throw new Error(`${name} must be a whole number from ${least}.`);
    return value;
  };
  return {
    perSecond: count("COUNTERSIGN_MAX_RATE", 10_000),
    requests: count("COUNTERSIGN_MAX_REQUESTS", 2000),
    waits: count("COUNTERSIGN_MAX_WAITS", 2000),
    streams: count("COUNTERSIGN_MAX_STREAMS", 32),
    holds: count("COUNTERSIGN_MAX_HOLDS", 2000),
    attempts: count("COUNTERSIGN_MAX_ATTEMPTS", 30),
    proxies: count("COUNTERSIGN_PROXIES", 0, 0),
  };
}
