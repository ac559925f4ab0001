import type { PersonKind } from "@/lib/people/kind";

export const KIND_TITLES: Record<PersonKind, string> = {
  approver: "Approver",
  auditor: "Auditor",
  security: "Security officer",
  owner: "Owner",
};

export function names(people: readonly { name: string }[]): string {
  return new Intl.ListFormat("en-GB").format(people.map(({ name }) => name));
}

/** Rounds down, so that the time left is never overstated. */
export function duration(ms: number): string {
  const seconds = Math.max(0, Math.floor(ms / 1000));
  if (seconds < 60) return `${seconds} s`;
  if (seconds < 2 * 3600) return `${Math.floor(seconds / 60)} min`;
  if (seconds < 48 * 3600) return `${Math.floor(seconds / 3600)} h`;
  return `${Math.floor(seconds / (24 * 3600))} days`;
}
