import type { ASTNode } from "@marcbachmann/cel-js";
import { sha256 } from "@/lib/base/hash";
import { nearest, suggest } from "@/lib/base/suggest";
import { RESERVED_ID } from "@/lib/schema/decision";
import { CONNECT_TOOL } from "@/lib/schema/confinement";
import type { Guess } from "@/lib/schema/guess";
import { COMMON_VARIABLES } from "./cel/environment";
import { compileTest, parse, summaryOf, UnknownName, type Expression } from "./cel/expression";
import { ANYTHING, rootsRead } from "./cel/syntax";
import { askWordsOf } from "./guess/guess";
import { compileInvariant, type Invariant } from "./invariant";
import { MCP_REQUESTS, type McpRequest } from "./mcp-requests";
import { PackError, PackFile, type Location, type Mistake } from "./pack-file";
import type { PackSource, RuleSource, ToolSource } from "./pack-schema";
import type { ProgramSource } from "./program-schema";
import { serverKey, type Findable } from "./tool-names";
import { compileUpdate, type WorldUpdate } from "./update";

export type Tool = Omit<ToolSource, "effects" | "learns"> &
  Findable & {
    pack: string;
    /** What a pack lists under `effects`. */
    updates: WorldUpdate[];
    learns: WorldUpdate[];
    /** For a shell tool in a constitution: the tables of its own pack, and of those that use that pack. */
    programs?: ProgramSource[];
  };
export type Rule = RuleSource & { applies: Expression<boolean> };

export type Pack = {
  name: string;
  hash: string;
  file: PackFile;
  source: PackSource;
  tools: Map<string, Tool>;
  hasShell: boolean;
  rules: Rule[];
  invariants: Invariant[];
  /** Whether a recorded `result` is a failure. */
  failure?: Expression<boolean>;
};

/** The fields of a rule that mean something with one consequence alone. */
const ONLY_WITH = {
  approvals: "hold",
  verify: "hold",
  approvers: "hold",
  waivedBy: "hold",
  selfApproval: "hold",
  escalate: "hold",
  scope: "halt",
};

/** Reads and compiles one pack. Throws a `PackError` that lists each mistake with its line. */
export function loadPack(text: string, fileName = "pack"): Pack {
  const file = new PackFile(text, fileName);
  const source = file.read();
  const compiler = new Compiler(file);

  const hasShell = Object.values(source.tools).some(({ shell }) => shell !== undefined);
  // Unless it says otherwise, a pack with a shell describes a client's own tools.
  const servers = (source.server ?? (hasShell ? [] : [source.pack])).map(serverKey);

  const tools = Object.entries(source.tools).map(([name, tool]): Tool => {
    const compile = (field: "effects" | "learns"): WorldUpdate[] =>
      tool[field].flatMap((effect, index) =>
        compiler.run(["tools", name, field, index], effect, (parseAt) => compileUpdate(effect, parseAt)),
      );
    const askedBy = tool.trace === "all" && tool.askedBy.length === 0 ? askWordsOf(name) : tool.askedBy;
    return {
      ...tool,
      askedBy,
      name,
      servers,
      pack: source.pack,
      updates: compile("effects"),
      learns: compile("learns"),
    };
  });
  const rules = source.rules.flatMap((rule, index) =>
    compiler.run(["rules", index], rule, (parseAt) => ({ ...rule, applies: compileTest(parseAt("when")) })),
  );
  const invariants = source.invariants.flatMap((invariant, index) =>
    compiler.run(["invariants", index], invariant, (parseAt) => compileInvariant(invariant, parseAt("must"))),
  );

  const [failure] =
    source.failure === undefined ? [] : compiler.run([], source, (parseAt) => compileTest(parseAt("failure")));

  const roots = [
    ...Object.keys(source.world),
    ...tools.flatMap((tool) => [...tool.updates, ...tool.learns].map(({ root }) => root)),
  ];
  const mistakes = [
    ...compiler.mistakes,
    ...compiler.misspeltRoots(roots),
    ...checkRules(source, file),
    ...checkPrograms(source, file),
  ];
  if (mistakes.length > 0) throw new PackError(mistakes.sort((a, b) => a.line - b.line));
  const byName = new Map(tools.map((tool) => [tool.name, tool]));
  return { name: source.pack, hash: sha256(text), file, source, tools: byName, hasShell, rules, invariants, failure };
}

/** A guess as a pack's tool. It stands under the pack of the role that calls it. */
export function toolOfGuess({ tool }: Guess, name: string, pack: string): Tool {
  const unguessed = { facts: [], targets: [], leads: [], composed: [], updates: [], learns: [], servers: [] };
  return { ...unguessed, browser: false, ...tool, trace: "all", askedBy: askWordsOf(name), name, pack };
}

/** The gate describes this tool itself, so that it is the same under every pack. */
export function connectTool(pack: string): Tool {
  const lists = { facts: [], leads: [], composed: [], askedBy: [], files: [], does: [], updates: [], learns: [] };
  const described = { says: "Connect to {address}", targets: ["address"], browser: false };
  return { ...lists, ...described, name: CONNECT_TOOL, pack, kind: "send", risk: "low", trace: "targets" };
}

/** The same for a request that a gateway passes. `paths` are the files that the gateway finds it may stand for. */
export function requestTool(name: McpRequest, pack: string): Tool {
  const files = [{ op: "read" as const, arg: "paths" }];
  return { ...connectTool(pack), name, says: MCP_REQUESTS[name], kind: "read", trace: "all", targets: [], files };
}

/** Compiles the parts of a pack, and pins each failure on the field that was being read. */
class Compiler {
  readonly mistakes: Mistake[] = [];
  private readonly reads: { at: Location; root: string }[] = [];

  constructor(private readonly file: PackFile) {}

  run<T>(at: Location, fields: Record<string, unknown>, compile: (parseAt: (field: string) => ASTNode) => T): T[] {
    let here = at;
    const parseAt = (field: string): ASTNode => {
      here = [...at, field];
      const node = parse(String(fields[field]));
      this.reads.push(...rootsRead(node).map((root) => ({ at: here, root })));
      return node;
    };
    try {
      return [compile(parseAt)];
    } catch (error) {
      const hint = error instanceof UnknownName ? ` ${suggest(error.word, namesAt(here, fields))}` : "";
      this.mistakes.push(this.file.mistake(here, summaryOf(error).replace(/[^.?]$/, "$&.") + hint));
      return [];
    }
  }

  /** Only near misses: a world may also be supplied apart from its pack. */
  misspeltRoots(known: string[]): Mistake[] {
    return this.reads.flatMap(({ at, root }) => {
      const meant = root === ANYTHING || known.includes(root) ? undefined : nearest(root, known);
      return meant ? [this.file.mistake(at, `The world has no "${root}". Did you mean "${meant}"?`)] : [];
    });
  }
}

/** The names that have a value in the expression at this place. */
function namesAt([section, , list, , field]: Location, { each }: Record<string, unknown>): string[] {
  if (section === "failure") return ["result"];
  const hasItem = each !== undefined && field !== "each";
  return [
    ...COMMON_VARIABLES,
    ...(hasItem ? ["item"] : []),
    ...(section === "tools" && list === "learns" ? ["result"] : []),
  ];
}

function checkRules(source: PackSource, file: PackFile): Mistake[] {
  const mistakes: Mistake[] = [];
  const seen = new Set<string>();
  for (const section of ["rules", "invariants"] as const) {
    source[section].forEach(({ id }, index) => {
      const clash = RESERVED_ID.test(id) ? "belongs to the core" : seen.has(id) ? "is used twice" : undefined;
      if (clash) mistakes.push(file.mistake([section, index, "id"], `The id "${id}" ${clash}. Choose another.`));
      seen.add(id);
    });
  }
  source.sources.forEach((name, index) => {
    const tools = Object.keys(source.tools);
    if (!tools.includes(name))
      mistakes.push(file.mistake(["sources", index], `There is no tool "${name}". ${suggest(name, tools)}`));
  });
  source.rules.forEach((rule, index) => {
    for (const [field, effect] of Object.entries(ONLY_WITH)) {
      if (!(field in rule) || rule.then === effect) continue;
      mistakes.push(file.mistake(["rules", index, field], `"${field}" goes only with "then: ${effect}". Remove it.`));
    }
  });
  return mistakes;
}

function checkPrograms({ programs }: PackSource, file: PackFile): Mistake[] {
  const seen = new Set<string>();
  return programs.flatMap(({ program, also = [] }, index) =>
    [program, ...also].flatMap((name) => {
      const clash = name === "countersign" ? "is the gate itself" : seen.has(name) ? "is described twice" : undefined;
      seen.add(name);
      return clash ? [file.mistake(["programs", index], `The program "${name}" ${clash}. Remove it.`)] : [];
    }),
  );
}
