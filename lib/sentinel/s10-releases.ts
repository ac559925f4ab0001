import type { Candidate } from "@/lib/core/candidate";
import type { Finding } from "@/lib/core/decision";
import { own } from "@/lib/encoding/json";
import { DEFAULT_COOLDOWN_DAYS } from "@/lib/limits";
import { DAY_MS } from "@/lib/time";
import { escalate } from "./escalation";
import { idOfInstall } from "./release";

export function checkReleases(candidate: Candidate): Finding[] {
  const { binding, installs, releases, now } = candidate;
  if (installs.length === 0) return [];
  const stricter = binding?.packs.flatMap(({ source }) => source.cooldownDays ?? []) ?? [];
  const cooldown = Math.max(binding?.pack.source.cooldownDays ?? DEFAULT_COOLDOWN_DAYS, ...stricter);
  return installs.flatMap((install): Finding[] => {
    const release = own(releases, idOfInstall(install));
    if (!release) {
      const message = `${install.spec} is unvetted: its age and its advisories could not both be looked up.`;
      return [escalate(candidate, "S-10", "unvetted", { message })];
    }
    const name = `${install.spec} (version ${release.version})`;
    if (release.advisories.length > 0) {
      const message = `${name} has known advisories: ${release.advisories.join(", ")}.`;
      return [escalate(candidate, "S-10", "advisory", { message, evidence: release })];
    }
    if (Date.parse(now) - Date.parse(release.published) >= cooldown * DAY_MS) return [];
    const message = `${name} was published on ${release.published.slice(0, 10)}, less than ${cooldown} days ago.`;
    return [escalate(candidate, "S-10", "young", { message, evidence: release })];
  });
}
