import type { Install, Release } from "@/lib/sentinel/release";
import type { Settings } from "../settings";

/** By `idOfInstall`. A release that could not be looked up is left out. */
export function vet(_urls: Settings["vetting"], _installs: readonly Install[]): Promise<Record<string, Release>> {
  return Promise.resolve({});
}
