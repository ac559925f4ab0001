import { hashJson } from "@/lib/base/hash";
import { DEFAULT_HOLD_MS } from "@/lib/base/limits";
import { matchesAny, matchesPattern } from "@/lib/base/pattern";
import { ONLY, type StateReader } from "@/lib/base/state";
import { suggest } from "@/lib/base/suggest";
import { CONNECT_TOOL } from "@/lib/schema/confinement";
import type { Guess } from "@/lib/schema/guess";
import type { Directive } from "@/lib/schema/origin";
import { inForce, packSources, type ConstitutionRecord } from "@/lib/schema/records/governance";
import { directivesOf } from "./directive";
import type { Invariant } from "./invariant";
import { grantsRequest, isMcpRequest } from "./mcp-requests";
import { connectTool, loadPack, requestTool, toolOfGuess, type Pack, type Rule, type Tool } from "./pack";
import { PackError, type Mistake } from "./pack-file";
import { SENTINEL_IDS, type RoleSource } from "./pack-schema";
import { PRINCIPLES } from "./principles";
import { findDescription, NAMELESS } from "./tool-names";

export type Role = RoleSource & {
  name: string;
  pack: Pack;
  /** The tools described in its own pack and in those that the pack uses, granted or not. */
  described: Tool[];
};

/** All that the packs say of one role calling one tool. */
export type Binding = {
  tool?: Tool;
  /** No pack describes the tool, and the role's says to guess. `tool` is then that guess, once it has been made. */
  infers?: true;
  /** The tool's pack, or else the role's. */
  pack: Pack;
  role: Role;
  /** Every pack whose settings bind the call. The strictest setting wins. */
  packs: Pack[];
  rules: Rule[];
  invariants: Invariant[];
  directives: Directive[];
};

/** A manifest may name a tool as it is called, or as its pack does. */
export function grants(role: Role, tool: string, server?: string): boolean {
  if (isMcpRequest(tool))
    return grantsRequest(
      { grants: role.tools, except: role.except, infers: role.pack.source.undescribed === "infer" },
      tool,
    );
  const names = [tool, findDescription(role.described, tool, server)?.name ?? tool];
  return names.some((name) => matchesAny(role.tools, name)) && !names.some((name) => matchesAny(role.except, name));
}

export function withGuess(binding: Binding, name: string, guess: Guess | undefined): Binding {
  return binding.infers && guess ? { ...binding, tool: toolOfGuess(guess, name, binding.pack.name) } : binding;
}

export const tracesAll = (binding: Binding | undefined): boolean => binding?.infers ?? binding?.tool?.trace === "all";

/** How long a role's held case waits for people. */
export function holdMsOf(role: Role | undefined): number {
  const minutes = role?.pack.source.holdMinutes;
  return minutes === undefined ? DEFAULT_HOLD_MS : minutes * 60_000;
}

export function hashConstitution(packs: Record<string, string>): string {
  return hashJson({ principles: PRINCIPLES, packs });
}

/** The five principles and the packs in force, linked. Throws a `PackError` when the packs do not fit together. */
export class Constitution {
  readonly hash: string;
  readonly packs: ReadonlyMap<string, Pack>;
  readonly roles = new Map<string, Role>();
  private readonly bindings = new Map<string, Binding>();
  /** Each pack's tools, with the programs that bind them. */
  private readonly tools: ReadonlyMap<string, Map<string, Tool>>;

  constructor(packs: readonly Pack[]) {
    // By name, so that the order of amendments is no input to a decision.
    const sorted = packs.toSorted((a, b) => (a.name < b.name ? -1 : 1));
    this.packs = new Map(sorted.map((pack) => [pack.name, pack]));
    this.hash = hashConstitution(Object.fromEntries(packs.map((pack) => [pack.name, pack.hash])));
    this.tools = new Map(sorted.map((pack) => [pack.name, this.toolsOf(pack)]));
    // In the order given, so that a clash is reported in the pack that came last.
    const mistakes = packs.flatMap((pack) => this.link(pack));
    if (mistakes.length > 0) throw new PackError(mistakes);
  }

  /** This constitution with a pack added, replaced or (given null) removed. */
  amended(name: string, pack: Pack | null): Constitution {
    const others = [...this.packs.values()].filter((other) => other.name !== name);
    return new Constitution(pack ? [...others, pack] : others);
  }

  /** Nothing if no pack has the role. */
  bindingOf(roleName: string, toolName: string, server?: string): Binding | undefined {
    const role = this.roles.get(roleName);
    return role && this.bind(role, toolName, server);
  }

  /** `server` is the one that a gateway stands before. */
  bind(role: Role, toolName: string, server?: string): Binding {
    if (toolName === CONNECT_TOOL) return this.gather(role, toolName, connectTool(role.pack.name));
    if (isMcpRequest(toolName)) return this.gather(role, toolName, requestTool(toolName, role.pack.name));
    const tool = findDescription(role.described, toolName, server);
    if (!tool) {
      const binding = this.gather(role, toolName);
      // Where two packs describe it and nothing says which is meant, a guess would shed the rules of both.
      const isContested = role.described.some(
        ({ name, offered }) => !offered && name === toolName.replace(NAMELESS, ""),
      );
      return role.pack.source.undescribed === "infer" && !isContested ? { ...binding, infers: true } : binding;
    }
    // Agents can make up any number of other names, so those are not kept.
    if (tool.name !== toolName) return this.gather(role, toolName, tool);
    const key = `${role.name}\n${tool.pack}\n${toolName}`;
    const binding = this.bindings.get(key) ?? this.gather(role, toolName, tool);
    this.bindings.set(key, binding);
    return binding;
  }

  packsOver(home: Pack): Pack[] {
    return [...this.packs.values()].filter(
      (pack) => pack === home || pack.source.uses.includes(home.name) || home.source.usedBy.includes(pack.name),
    );
  }

  private toolsOf(home: Pack): Map<string, Tool> {
    const programs = this.packsOver(home).flatMap(({ source }) => source.programs);
    if (programs.length === 0) return home.tools;
    return new Map([...home.tools].map(([name, tool]) => [name, tool.shell ? { ...tool, programs } : tool]));
  }

  /** A pack's rules bind its own tools and those of the packs that it uses, whichever role calls them. */
  private gather(role: Role, toolName: string, tool?: Tool): Binding {
    const home = (tool && this.packs.get(tool.pack)) ?? role.pack;
    const names = [toolName, tool?.name ?? toolName];
    const asCalled = (directive: Directive): Directive =>
      !matchesPattern(directive.tool, toolName) && names.some((name) => matchesPattern(directive.tool, name))
        ? { ...directive, tool: toolName }
        : directive;
    const packs = this.packsOver(home);
    // Its forbids do too. Its permits vouch only for its own tools and its own roles.
    const directivesFrom = (pack: Pack): Directive[] =>
      directivesOf(pack.source.directives, 3).filter(
        ({ effect }) => effect === "forbid" || pack === home || pack === role.pack,
      );
    const binds = (rule: Rule): boolean =>
      names.some((name) => matchesAny(rule.tool ?? ["*"], name)) && matchesAny(rule.role ?? ["*"], role.name);
    return {
      tool,
      pack: home,
      role,
      packs: [...new Set([...packs, role.pack])],
      directives: [...packs.flatMap((pack) => directivesFrom(pack)), ...directivesOf(role.directives, 4)].map(asCalled),
      rules: packs.flatMap((pack) => pack.rules.filter(binds)),
      invariants: packs.flatMap((pack) => pack.invariants),
    };
  }

  private link(pack: Pack): Mistake[] {
    const mistakes: Mistake[] = [];
    for (const field of ["uses", "usedBy"] as const) {
      for (const name of pack.source[field].filter((one) => !this.packs.has(one)))
        mistakes.push(pack.file.mistake([field], `No pack "${name}" is in force. ${suggest(name, this.packs.keys())}`));
    }
    const described = [...this.packs.values()].flatMap(({ name, source }): Tool[] => {
      const tools = [...(this.tools.get(name)?.values() ?? [])];
      if (name === pack.name) return tools.map((tool) => ({ ...tool, own: true }));
      if (pack.source.uses.includes(name)) return tools;
      return source.usedBy.includes(pack.name) ? tools.map((tool) => ({ ...tool, offered: true })) : [];
    });
    // Unless it is for another server, the pack would put its own description in the place of one that it uses.
    for (const { name, pack: other, own, offered } of pack.source.server ? [] : described) {
      if (own || offered || !pack.tools.has(name)) continue;
      const message = `Both "${pack.name}" and "${other}" describe the tool "${name}". Keep one, or name this pack's "server".`;
      mistakes.push(pack.file.mistake(["uses"], message));
    }
    if (pack.source.programs.length > 0 && !described.some(({ shell }) => shell))
      mistakes.push(pack.file.mistake(["programs"], 'No shell tool could start these programs. Add "uses: [coding]".'));
    for (const [name, role] of Object.entries(pack.source.roles)) {
      const other = this.roles.get(name)?.pack.name;
      if (other) {
        mistakes.push(
          pack.file.mistake(["roles", name], `The pack "${other}" already has a role "${name}". Rename this one.`),
        );
      }
      this.roles.set(name, { ...role, name, pack, described });
    }
    return [
      ...mistakes,
      ...this.idleRules(
        pack,
        described.map(({ name }) => name),
      ),
      ...this.idleSummons(pack),
    ];
  }

  /** A misspelt rule would send nothing to court. */
  private idleSummons({ source, file }: Pack): Mistake[] {
    const own = [source.pack, ...source.uses].flatMap((name) => this.packs.get(name)?.rules.map(({ id }) => id) ?? []);
    const known = [...PRINCIPLES.map(({ id }) => id), ...SENTINEL_IDS, ...own];
    return source.court.hears
      .filter((name) => !known.some((id) => matchesPattern(name, id)))
      .map((name) => file.mistake(["court", "hears"], `There is no rule "${name}". ${suggest(name, known)}`));
  }

  /** A rule or a forbid on a misspelt tool or role would never fire, and nobody would notice. */
  private idleRules({ source, file }: Pack, described: string[]): Mistake[] {
    const granted = Object.values(source.roles).flatMap((role) => role.tools);
    const roles = [...this.packs.values()].flatMap((other) => Object.keys(other.source.roles));
    const known = { tool: [...new Set([...described, ...granted])], role: roles };
    const check = (list: { tool?: string[]; role?: string[] }[], ...at: string[]): Mistake[] =>
      list.flatMap((item, index) =>
        (["tool", "role"] as const).flatMap((field) =>
          (item[field] ?? [])
            .filter((name) => !known[field].some((other) => matchesPattern(name, other) || matchesPattern(other, name)))
            .map((name) =>
              file.mistake([...at, index, field], `There is no ${field} "${name}". ${suggest(name, known[field])}`),
            ),
        ),
      );
    return [
      ...check(source.rules, "rules"),
      ...check(source.directives, "directives"),
      ...Object.entries(source.roles).flatMap(([name, role]) => check(role.directives, "roles", name, "directives")),
    ];
  }
}

const KEPT = 16;
const compiled = new Map<string, Constitution>();

export function constitutionOf(state: StateReader, record: ConstitutionRecord): Constitution {
  // Roles are listed in the order of their packs, which the hash does not cover.
  const key = [record.hash, ...Object.keys(record.packs)].join();
  const known = compiled.get(key);
  if (known) return known;
  const sources = Object.entries(record.packs).map(([name, hash]) => ({
    name,
    hash,
    text: packSources.require(state, hash),
  }));
  // An amendment changes one pack, so the others are compiled already.
  const packsOf = new Map(
    [...compiled.values()].flatMap(({ packs }) => [...packs.values()].map((pack) => [pack.hash, pack] as const)),
  );
  const constitution = new Constitution(
    sources.map(({ name, hash, text }) => packsOf.get(hash) ?? loadPack(text, name)),
  );
  if (compiled.size >= KEPT) compiled.clear();
  compiled.set(key, constitution);
  return constitution;
}

export function constitutionInForce(state: StateReader): Constitution {
  return constitutionOf(state, inForce.require(state, ONLY));
}
