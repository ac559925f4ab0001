import { LOG_LEVELS, type LogLevel } from "../log";
import { textIn, type Env } from "./env";

export type OperationsSettings = {
  logLevel: LogLevel;
  /** While it is unset, no metrics are kept or served. */
  metricsToken?: string;
};

export function readOperationsSettings(env: Env): OperationsSettings {
  const wanted = textIn(env, "COUNTERSIGN_LOG")?.toLowerCase();
  const logLevel = LOG_LEVELS.find((level) => level === wanted);
  if (!logLevel) throw new Error(`COUNTERSIGN_LOG must be one of ${LOG_LEVELS.join(", ")}.`);
  const metricsToken = textIn(env, "COUNTERSIGN_METRICS_TOKEN");
  if (metricsToken && !/^[!-~]{16,}$/.test(metricsToken))
    throw new Error("COUNTERSIGN_METRICS_TOKEN must be at least 16 ASCII characters, with no spaces.");
  return { logLevel, metricsToken };
}
