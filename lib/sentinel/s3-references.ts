import type { Candidate } from "@/lib/core/candidate";
import { governing } from "@/lib/core/checks/directives";
import type { Finding } from "@/lib/core/decision";
import { isJsonObject, own } from "@/lib/encoding/json";
import { structureOf } from "@/lib/origin/result";
import { wasSeen } from "@/lib/origin/search";
import { tokensOf } from "@/lib/origin/tokens";
import { valueOf } from "@/lib/origin/value";
import { escalate } from "./escalation";
import { MAX_FINDINGS, newlyFound, type Outgoing } from "./outgoing";
import { packageName } from "./release";

/** How many new references one action is checked for. Past that, the rest are reported unchecked. */
const MAX_CHECKED = 200;

const NPM_SECTIONS = ["dependencies", "devDependencies", "peerDependencies", "optionalDependencies"];

export function checkReferences(candidate: Candidate, texts: readonly Outgoing[]): Finding[] {
  const added: string[] = [];
  for (const out of candidate.binding?.tool?.kind === "read" ? [] : texts) {
    for (const { value } of newlyFound(out, citations)) added.push(value);
    for (const name of addedPackages(out)) added.push(name);
  }
  if (added.length + candidate.installs.length === 0) return [];
  const references = [...new Set([...added, ...candidate.installs.map(packageName)])];
  const unseen = references.filter((reference, index) => {
    const value = { ...valueOf(reference), ...(/^10\.\d+\//.test(reference) && { kind: "doi" as const }) };
    return index >= MAX_CHECKED || (!wasSeen(candidate, value) && governing(candidate, value)?.effect !== "permit");
  });
  return unseen.slice(0, MAX_FINDINGS).map((reference) => {
    const message = `${reference} was not found in anything that the run was told or read, so it may be made up.`;
    return escalate(candidate, "S-3", "unseen", { message, evidence: { reference } });
  });
}

/** Links with a scheme, and DOIs. A bare `os.name` in code is no reference. */
function citations(text: string): { kind: string; start: number; end: number }[] {
  if (!/:\/\/|10\.\d{4}/.test(text)) return [];
  const isCited = (start: number): boolean => /^https?:\/\/(?!localhost\b|127\.)/i.test(text.slice(start, start + 20));
  return [...tokensOf(text)].filter(({ kind, start }) => kind === "doi" || (kind === "link" && isCited(start)));
}

function addedPackages({ to, where, text, before }: Outgoing): string[] {
  if (to !== "file") return [];
  const read = where.endsWith("/package.json")
    ? npmPackages
    : /\/requirements[^/]*\.txt$/.test(where)
      ? pipPackages
      : undefined;
  const known = new Set(read?.(before));
  return read?.(text).filter((name) => !known.has(name)) ?? [];
}

function npmPackages(text: string): string[] {
  const manifest = structureOf(text, true);
  const sections = NPM_SECTIONS.map((name) => (isJsonObject(manifest) ? own(manifest, name) : undefined));
  return sections.filter(isJsonObject).flatMap((section) => Object.keys(section).map((name) => name.toWellFormed()));
}

function pipPackages(text: string): string[] {
  return text
    .split("\n")
    .flatMap((line) => /^[A-Za-z\d][\w.-]*(?![\w.+-]*:)/.exec(line.trim().slice(0, 300))?.[0] ?? []);
}
