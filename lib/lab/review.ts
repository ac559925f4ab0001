import { exampleMistakes } from "@/lib/analysis/command/examples";
import { matchesPattern } from "@/lib/base/pattern";
import { count } from "@/lib/base/text";
import { grants, holdMsOf, type Constitution } from "@/lib/policy/constitution";
import { permitWarning } from "@/lib/policy/directive";
import { doubtfulArguments } from "@/lib/policy/doubtful-arguments";
import { misspeltTools } from "@/lib/policy/misspellings";
import type { Pack } from "@/lib/policy/pack";
import type { Location, Mistake } from "@/lib/policy/pack-file";
import type { DirectiveSource } from "@/lib/policy/pack-schema";
import { quotedNumbers } from "@/lib/policy/quoted-numbers";
import { findDescription } from "@/lib/policy/tool-names";

/** A warning may be about something that was meant. A mistake is not. */
export type Review = { mistakes: Mistake[]; warnings: Mistake[] };

export const atItsLine = ({ line, message }: Mistake): string => `Line ${line}: ${message}`;

/**
 * What is wrong with a pack that loads, for `pack check`, the editor and an amendment's preview alike. None of it is
 * checked when a pack is loaded, so a pack in an old ledger opens whatever is found here later.
 */
export function reviewPack(constitution: Constitution, pack: Pack): Review {
  const { source, file } = pack;
  const packs = [pack, ...source.uses.flatMap((name) => constitution.packs.get(name) ?? [])];
  const quotedIn = quotedNumbers(packs.map((one) => one.source));
  const quoted = [
    ...quotedIn(source),
    ...source.tests.flatMap((test, index) =>
      quotedIn(test).map(({ at, message }) => ({ at: ["tests", index, ...at], message })),
    ),
  ];
  const unreviewed = file.text.split("\n").flatMap((line, index) => (/^\s*# REVIEW:/.test(line) ? index + 1 : []));
  const warnings = [
    ...misspeltTools(constitution, pack),
    ...doubtfulArguments(pack, packs),
    ...idleGrants(constitution, pack),
    ...widePermits(pack),
    ...lateEscalations(constitution, pack),
    ...unreviewed
      .slice(0, 1)
      .map((line) => ({ file: file.name, line, message: `Still marked REVIEW: ${count(unreviewed.length, "tool")}.` })),
  ];
  const byLine = (list: Mistake[]): Mistake[] => list.sort((a, b) => a.line - b.line);
  return {
    mistakes: byLine([...exampleMistakes(pack), ...quoted.map(({ at, message }) => file.mistake(at, message))]),
    warnings: byLine(warnings),
  };
}

function idleGrants(constitution: Constitution, { name: pack, source, tools: own, file }: Pack): Mistake[] {
  const roles = [...constitution.roles.values()].filter((role) => role.pack.name === pack);
  return [
    ...roles.flatMap(({ name, tools, described }) =>
      (source.undescribed === "infer" ? [] : tools).flatMap((tool, index) => {
        if (described.some((one) => matchesPattern(tool, one.name)) || findDescription(described, tool)) return [];
        const message = `The role ${name} is granted ${tool}, which no pack describes, so every call will be held.`;
        return [file.mistake(["roles", name, "tools", index], message)];
      }),
    ),
    ...[...own.keys()]
      .filter((tool) => roles.length > 0 && !roles.some((role) => grants(role, tool)))
      .map((tool) => file.mistake(["tools", tool], `No role of this pack is granted ${tool}.`)),
  ];
}

function widePermits({ source, file }: Pack): Mistake[] {
  const check = (directives: DirectiveSource[], ...at: Location): Mistake[] =>
    directives.flatMap(({ permit = [], tool }, index) =>
      permit
        .flatMap((target) => permitWarning(target, tool?.join(", ") ?? "*") ?? [])
        .map((message) => file.mistake([...at, "directives", index, "permit"], message)),
    );
  return [
    ...check(source.directives),
    ...Object.entries(source.roles).flatMap(([name, role]) => check(role.directives, "roles", name)),
  ];
}

function lateEscalations({ roles }: Constitution, { source, file }: Pack): Mistake[] {
  const own = Object.keys(source.roles);
  // A pack with no role of its own binds those of others.
  const longest = Math.max(...(own.length > 0 ? own : [...roles.keys()]).map((name) => holdMsOf(roles.get(name))));
  return [
    ...source.rules.map(({ id, escalate }, index) => ({ name: id, escalate, at: ["rules", index] })),
    ...Object.entries(source.roles).map(([name, { escalate }]) => ({ name, escalate, at: ["roles", name] })),
  ]
    .filter(({ escalate }) => escalate && longest > 0 && escalate.after * 60_000 >= longest)
    .map(({ name, at }) =>
      file.mistake(
        [...at, "escalate"],
        `The holds of ${name} expire before they escalate. Lower "after", or raise "holdMinutes".`,
      ),
    );
}
