import { Refusal } from "@/lib/base/errors";
import { sameJson } from "@/lib/base/json";
import { DEFAULT_BULK, DEFAULT_COOLDOWN_DAYS } from "@/lib/base/limits";
import { matchesAny } from "@/lib/base/pattern";
import type { StateReader } from "@/lib/base/state";
import { suggest } from "@/lib/base/suggest";
import { count } from "@/lib/base/text";
import { consequenceSchema } from "@/lib/schema/decision";
import { people } from "@/lib/schema/records/people";
import { escalatesWithin } from "@/lib/schema/routing";
import { constitutionInForce, type Constitution } from "./constitution";
import { directivesOf } from "./directive";
import { loadPack, type Pack } from "./pack";
import { packSchema, type DirectiveSource, type PackSource, type RoleSource, type RuleSource } from "./pack-schema";

export type Change = { loosens: boolean; says: string };

const tightens = (says: string): Change => ({ loosens: false, says });
const loosens = (says: string): Change => ({ loosens: true, says });
const missing = (list: string[], other: string[]): string[] => list.filter((item) => !other.includes(item));

/**
 * What replacing a pack would change. Only what is sure to tighten counts as tightening:
 * whether one CEL expression is stricter than another cannot be told in general.
 */
export function compare(from: Constitution, to: Constitution, name: string): Change[] {
  const [before, after] = [from, to].map(
    (constitution) => constitution.packs.get(name)?.source ?? packSchema.parse({ pack: name }),
  ) as [PackSource, PackSource];
  const byId = <T extends { id: string }>(list: T[]): Record<string, T> =>
    Object.fromEntries(list.map((item) => [item.id, item]));
  const describedOtherwise = (tool: string): Change[] => [loosens(`Changes how the tool ${tool} is described.`)];
  return [
    ...compareUses(before, after),
    ...compareSettings(before, after),
    ...compareCourts(before.court, after.court),
    ...compareMaps(before.tools, after.tools, {
      added: (tool) => [loosens(`Describes the tool ${tool}.`)],
      removed: (tool) => [loosens(`No longer describes the tool ${tool}.`)],
      changed: describedOtherwise,
    }),
    ...comparePrograms(before, after),
    ...compareMaps(byId(before.rules), byId(after.rules), { ...restrictions("rule"), added: addedRule }),
    ...compareMaps(byId(before.invariants), byId(after.invariants), restrictions("invariant")),
    ...compareDirectives(before.directives, after.directives, "every role"),
    ...compareMaps(before.roles, after.roles, {
      added: (role, source) => [
        loosens(
          `Adds the role ${role}, with ${source.tools.join(", ") || "no tools"}${source.mode === "observe" ? ", only observed" : ""}.`,
        ),
        ...compareRouting(role, { tools: [], except: [], directives: [], mode: source.mode }, source),
      ],
      // A subagent whose name is no role is bound by its parent's alone.
      removed: (role) => [loosens(`Removes the role ${role}, which then binds no subagent of that name.`)],
      changed: compareRoles,
    }),
  ];
}

type Describe<T> = {
  added: (name: string, now: T) => Change[];
  removed: (name: string) => Change[];
  changed: (name: string, was: T, now: T) => Change[];
};

function compareMaps<T>(before: Record<string, T>, after: Record<string, T>, describe: Describe<T>): Change[] {
  const [was, now] = [new Map(Object.entries(before)), new Map(Object.entries(after))];
  return [...new Set([...was.keys(), ...now.keys()])].flatMap((name) => {
    const [old, fresh] = [was.get(name), now.get(name)];
    if (fresh === undefined) return describe.removed(name);
    if (old === undefined) return describe.added(name, fresh);
    return sameJson(old, fresh) ? [] : describe.changed(name, old, fresh);
  });
}

function restrictions<T extends { because: string }>(noun: string): Describe<T> {
  return {
    added: (id, { because }) => [tightens(`Adds the ${noun} ${id}: ${because}`)],
    removed: (id) => [loosens(`Removes the ${noun} ${id}.`)],
    changed: (id) => [loosens(`Changes the ${noun} ${id}.`)],
  };
}

/** A rule that names groups shows them its cases, or hides those from others. */
function addedRule(id: string, { because, approvers, waivedBy, seenBy, escalate }: RuleSource): Change[] {
  const groups = [...new Set([approvers, waivedBy, seenBy, escalate?.to].flatMap((named) => named ?? []))];
  const namesGroups = (approvers ?? waivedBy ?? seenBy ?? escalate) !== undefined;
  const whose = groups.length > 0 ? `, for ${groups.join(", ")}` : "";
  return [{ loosens: namesGroups, says: `Adds the rule ${id}${whose}: ${because}` }];
}

/** A table takes the place of what was known or guessed of its program, so any change can let more through. */
function comparePrograms(before: PackSource, after: PackSource): Change[] {
  const byName = ({ programs }: PackSource): Record<string, unknown> =>
    Object.fromEntries(programs.map((table) => [table.program, table]));
  return compareMaps(byName(before), byName(after), {
    added: (name) => [loosens(`Describes the program ${name}.`)],
    removed: (name) => [loosens(`No longer describes the program ${name}.`)],
    changed: (name) => [loosens(`Changes how the program ${name} is described.`)],
  });
}

function compareUses(before: PackSource, after: PackSource): Change[] {
  // Using a pack gives its descriptions to this pack's roles. With no roles or programs, it only lets rules bind more tools.
  const widen = Object.keys(after.roles).length + after.programs.length > 0 ? loosens : tightens;
  return [
    ...missing(after.uses, before.uses).map((name) => widen(`Uses the pack ${name}.`)),
    ...missing(before.uses, after.uses).map((name) => loosens(`No longer uses the pack ${name}.`)),
    ...missing(after.usedBy, before.usedBy).map((name) => loosens(`Describes its tools to the roles of ${name}.`)),
    ...missing(before.usedBy, after.usedBy).map((name) => loosens(`No longer binds the roles of ${name}.`)),
  ];
}

function compareRoles(role: string, was: RoleSource, now: RoleSource): Change[] {
  const beyond = (list: string[], patterns: string[]): string[] => list.filter((item) => !matchesAny(patterns, item));
  const isGranted = (tool: string): boolean => tool.includes("*") || matchesAny(now.tools, tool);
  const changes = [
    ...beyond(now.tools, [...was.tools, ...now.except]).map((tool) => loosens(`Grants ${tool} to ${role}.`)),
    ...beyond(was.except, now.except)
      .filter(isGranted)
      .map((tool) => loosens(`No longer keeps ${tool} from ${role}.`)),
    ...[...beyond(was.tools, now.tools), ...beyond(now.except, was.except)].map((tool) =>
      tightens(`Takes ${tool} from ${role}.`),
    ),
    ...compareDirectives(was.directives, now.directives, role),
    ...compareRouting(role, was, now),
  ];
  if (was.mode !== now.mode) {
    changes.push(
      now.mode === "observe"
        ? loosens(`Only observes ${role}: its verdicts are not enforced.`)
        : tightens(`Enforces the verdicts of ${role}.`),
    );
  }
  if (!was.confined !== !now.confined) {
    changes.push(
      now.confined ? tightens(`Demands that ${role} runs confined.`) : loosens(`Lets ${role} run unconfined.`),
    );
  }
  if (!sameJson(was.scope, now.scope)) {
    const widens = !now.scope || (was.scope !== undefined && missing(now.scope, was.scope).length > 0);
    changes.push({
      loosens: widens,
      says: `Sets the scope of ${role} to ${now.scope ? now.scope.join(", ") || "nothing" : "everything"}.`,
    });
  }
  return changes;
}

/** To name groups where none were named gives them a say over other teams' agents, so only dropping one tightens. */
function compareRouting(role: string, was: RoleSource, now: RoleSource): Change[] {
  const lists = [
    ["openTo", `connect their own agents as ${role}`, "nobody"],
    ["approvers", `approve for ${role}`, "each agent's own team"],
    ["waivedBy", `waive for ${role}`, "its approvers"],
    ["seenBy", `see the cases of ${role}`, "each agent's own team"],
  ] as const;
  const changes = lists.flatMap(([field, does, otherwise]): Change[] => {
    const [before, after] = field === "openTo" ? [was.openTo ?? [], now.openTo ?? []] : [was[field], now[field]];
    if (sameJson(before, after)) return [];
    const narrows = before !== undefined && after?.every((group) => matchesAny(before, group)) === true;
    const who = after ? after.join(", ").replace("*", "everyone") || "nobody" : otherwise;
    return [{ loosens: !narrows, says: `Lets ${who} ${does}.` }];
  });
  if (!sameJson(was.escalate, now.escalate)) {
    const { escalate } = now;
    const says = escalate
      ? `Escalates the holds of ${role} to ${escalate.to.join(", ")} after ${count(escalate.after, "minute")}.`
      : `No longer escalates the holds of ${role}.`;
    changes.push({ loosens: !escalatesWithin(escalate, was.escalate), says });
  }
  if ((was.selfApproval === false) === (now.selfApproval === false)) return changes;
  const isBarred = now.selfApproval === false;
  const says = `Lets ${isBarred ? "nobody" : "people"} clear their own agents' holds as ${role}.`;
  return [...changes, { loosens: !isBarred, says }];
}

function compareDirectives(before: DirectiveSource[], after: DirectiveSource[], whom: string): Change[] {
  const bySentence = (sources: DirectiveSource[]): Record<string, boolean> =>
    Object.fromEntries(
      directivesOf(sources, 3).map(({ effect, tool, target }) => [
        `${effect} of ${JSON.stringify(target)} to ${tool === "*" ? "every tool" : JSON.stringify(tool)}, for ${whom}`,
        effect === "permit",
      ]),
    );
  const permitted = bySentence(before);
  return compareMaps(permitted, bySentence(after), {
    added: (what, permits) => [{ loosens: permits, says: `Adds a ${what}.` }],
    removed: (what) => [{ loosens: !permitted[what], says: `Removes the ${what}.` }],
    changed: () => [],
  });
}

function compareCourts(was: PackSource["court"], now: PackSource["court"]): Change[] {
  const beyond = (a: typeof was, b: typeof was): string[] => a.hears.filter((rule) => !matchesAny(b.hears, rule));
  const demand = ["no model as an opponent", "an opponent that is a model", "opponents from two providers"];
  return [
    ...beyond(now, was).map((rule) => tightens(`Sends holds by ${rule} to court.`)),
    ...beyond(was, now).map((rule) => loosens(`No longer sends holds by ${rule} to court.`)),
    ...(was.providers === now.providers
      ? []
      : [{ loosens: now.providers < was.providers, says: `Demands ${demand[now.providers] ?? ""}.` }]),
    ...(was.fallback === now.fallback
      ? []
      : [{ loosens: now.fallback, says: `Lets ${now.fallback ? "a" : "no"} rule-based seat stand in for a model.` }]),
  ];
}

function compareSettings(before: PackSource, after: PackSource): Change[] {
  const strictness = (raise: PackSource["raise"], rule: string): number =>
    consequenceSchema.options.indexOf(raise[rule] ?? "note");
  // A pack that stops setting a number may thereby stop binding the packs that it uses.
  const isStricter = (was: number | undefined, now: number | undefined, usual: number, sign: 1 | -1): boolean =>
    now !== undefined && sign * now >= sign * (was ?? usual);
  const settings: [keyof PackSource, boolean, string][] = [
    ["world", false, "Changes the starting world. Names that are already live keep their values."],
    ["run", false, "Changes the state that runs start with."],
    ["holdMinutes", false, "Changes how long holds stay open."],
    ["delegatedBy", false, "Changes the words that delegate."],
    ["server", false, `Is for the server ${after.server?.join(" or ") ?? after.pack}.`],
    [
      "undescribed",
      // A guess can also deny a call or send it to court, so to stop guessing is not sure to tighten.
      false,
      after.undescribed === "hold" ? "Holds every tool that no pack describes." : "Guesses what undescribed tools do.",
    ],
    ["sources", false, "Changes the ranking of fact sources."],
    ["fetches", !after.fetches, "Changes which fetches pass unasked."],
    ["passkeys", after.passkeys, after.passkeys ? "Lets only passkeys sign." : "Lets any key sign."],
    [
      "agentteamsWaivers",
      !after.agentteamsWaivers,
      `${after.agentteamsWaivers ? "Accepts" : "No longer accepts"} HMAC waivers.`,
    ],
    [
      "cooldownDays",
      isStricter(before.cooldownDays, after.cooldownDays, DEFAULT_COOLDOWN_DAYS, 1),
      `Holds releases under ${after.cooldownDays ?? DEFAULT_COOLDOWN_DAYS} days old.`,
    ],
    [
      "bulk",
      isStricter(before.bulk, after.bulk, DEFAULT_BULK, -1),
      `Counts a change of ${after.bulk ?? DEFAULT_BULK} things as bulk.`,
    ],
    [
      "raise",
      Object.keys(before.raise).every((rule) => strictness(after.raise, rule) >= strictness(before.raise, rule)),
      `Raises ${
        Object.entries(after.raise)
          .map((pair) => pair.join(" to "))
          .join(", ") || "no sentinel rule"
      }.`,
    ],
  ];
  return settings
    .filter(([key]) => !sameJson(before[key], after[key]))
    .map(([, stricter, says]) => ({ loosens: !stricter, says }));
}

export type Draft = { source: string; file?: string } | { remove: string };

export type Amendment = {
  pack: string;
  base: string | null;
  /** If any change may loosen, the amendment waits for the governance quorum. */
  loosens: boolean;
  changes: Change[];
  /** Null for a removal. */
  draft: Pack | null;
  amended: Constitution;
};

/** Checks a draft against the constitution in force, and says what it would change. */
export function previewAmendment(state: StateReader, draft: Draft): Amendment {
  const present = constitutionInForce(state);
  const [name, pack]: [string, Pack | null] = "remove" in draft ? [draft.remove, null] : named(draft);
  const base = present.packs.get(name)?.hash ?? null;
  if (!pack && base === null) {
    throw new Refusal("not_found", `No pack "${name}" is in force. ${suggest(name, present.packs.keys())}`);
  }
  const amended = present.amended(name, pack);
  const changes = compare(present, amended, name);
  return { pack: name, base, changes, draft: pack, amended, loosens: changes.some((change) => change.loosens) };
}

/** A hold that is sent to a misspelt group could only expire. */
export function emptyGroups(state: StateReader, { source }: Pack): string[] {
  const written = [...source.rules, ...Object.values(source.roles)];
  const named = written.flatMap(({ approvers, waivedBy, seenBy, escalate }) => [
    approvers,
    waivedBy,
    seenBy,
    escalate?.to,
  ]);
  const wanted = new Set([...named, ...Object.values(source.roles).map(({ openTo }) => openTo)].flat());
  wanted.delete(undefined);
  wanted.delete("*");
  if (wanted.size === 0) return [];
  const filled = new Set(people.all(state).flatMap(({ groups = [], removed }) => (removed ? [] : groups)));
  return [...wanted].flatMap((group = "") =>
    filled.has(group)
      ? []
      : [`Nobody is in the group "${group}" yet. ${filled.size > 0 ? suggest(group, filled) : ""}`.trim()],
  );
}

function named({ source, file }: { source: string; file?: string }): [string, Pack] {
  const pack = loadPack(source, file);
  return [pack.name, pack];
}
