import { z } from "zod";
import { jsonObjectSchema, nameSchema } from "@/lib/base/schemas";
import { riskSchema, toolKindSchema } from "@/lib/schema/action";
import { fileOperationSchema, operationSchema, type FileOperation } from "@/lib/schema/change";
import { consequenceSchema } from "@/lib/schema/decision";
import { doesSchema } from "@/lib/schema/guess";
import { groupSchema } from "@/lib/schema/routing";
import { programSchema } from "./program-schema";
import { testCallSchema, testSchema, testsSchema } from "./test-schema";

// A pack as it is written. The descriptions reach editors through the JSON Schema.

const identifier = z.string().regex(/^[A-Za-z0-9][\w.-]{0,79}$/, "Use letters, digits, dots, dashes and underscores");
const sentence = z.string().min(1).max(1000);
/** YAML reads `value: 1` and `when: true` as a number and a boolean, and both are also CEL. */
const cel = z
  .union([z.string().min(1).max(10_000), z.number(), z.boolean()], "Expected a CEL expression")
  .transform(String);
const names = z.union(
  [nameSchema.transform((name) => [name]), z.array(nameSchema)],
  "Expected a name or a list of names",
);

const oneOf = (keys: readonly string[]): [(value: Record<string, unknown>) => boolean, string] => [
  (value) => keys.filter((key) => value[key] !== undefined).length === 1,
  `Give exactly one of ${keys.join(", ")}`,
];

const worldUpdate = z
  .strictObject({
    add: cel.optional(),
    set: cel.optional(),
    append: cel.optional(),
    remove: cel.optional(),
    value: cel.optional(),
    when: cel.optional().describe("Skip the effect unless this holds"),
    each: cel.optional().describe("A list; the effect is applied once for each `item` of it"),
  })
  .refine(...oneOf(operationSchema.options))
  .refine((effect) => effect.value !== undefined || effect.remove !== undefined, 'This effect needs a "value"');
export type WorldUpdateSource = z.output<typeof worldUpdate>;

export type FileUse = {
  op: FileOperation;
  arg: string;
  text?: string;
  edits?: string;
  replaces?: string;
  to?: string;
  remote?: boolean;
};

const argument = nameSchema.optional();
const fileUse = z
  .strictObject({
    read: argument,
    write: argument,
    edit: argument,
    mkdir: argument,
    move: argument,
    delete: argument,
    run: argument,
    remote: z.boolean().optional().describe("With `write`: what is written is a download"),
    text: argument.describe("With `write` or `edit`: the argument that holds the new text"),
    edits: argument.describe("With `edit`: the argument that holds a list of {oldText, newText}"),
    replaces: argument.describe("With `edit` and `text`: the argument that holds the text that is replaced"),
    to: argument.describe("With `move`: the argument that holds the destination"),
  })
  .refine(...oneOf(fileOperationSchema.options))
  .refine((effect) => (effect.move === undefined) === (effect.to === undefined), '"move" and "to" go together')
  .transform((effect): FileUse => {
    const op = fileOperationSchema.options.find((name) => effect[name] !== undefined) ?? "read";
    const { text, edits, replaces, to, remote } = effect;
    return { op, arg: effect[op] ?? "", text, edits, replaces, to, remote };
  });

const installs = z.strictObject({ registry: z.enum(["npm", "pypi"]), packages: nameSchema, version: argument });

export const typesSchema = z.strictObject({
  into: nameSchema.describe("The argument that names the terminal"),
  keys: z
    .enum(["raw", "named", "line"])
    .describe("`raw`: sent as it is. `named`: with keys such as {enter}. `line`: Enter follows."),
});

export const callsSchema = z.strictObject({
  in: nameSchema.describe("The argument that holds JavaScript which calls `tools.NAME(…)`, or a list of arguments"),
  tool: argument.describe("For a list: the tool that is called with each item"),
});

const tool = z.strictObject({
  kind: toolKindSchema.describe("`destroy` loses data; a change of business state is a `write`"),
  risk: riskSchema.default("low").describe("High needs one signature, critical two"),
  says: sentence.optional().describe("The action as a sentence, with arguments in braces"),
  facts: z.array(nameSchema).default([]).describe("Fields of a JSON or YAML result that are Tier 5"),
  targets: z.array(nameSchema).default([]).describe("Arguments that say whom or what the action reaches"),
  answers: z
    .enum(["machine", "outside"])
    .optional()
    .describe("For `fetches`: the result of this read comes from this machine's files, or from another host"),
  trace: z
    .enum(["targets", "all"])
    .default("targets")
    .describe("`all` traces whatever any argument names, to the operator or to the same server's answers"),
  leads: z
    .array(nameSchema)
    .default([])
    .describe("Fields of a result whose links a `read` tool may follow, if it was asked for"),
  composed: z
    .array(nameSchema)
    .default([])
    .describe("Arguments that the agent should word itself, and not copy from what it read"),
  askedBy: z.array(nameSchema).default([]).describe("Words by which an operator asks for this tool"),
  files: z.array(fileUse).default([]).describe("What the tool does to the paths in its arguments"),
  effects: z.array(worldUpdate).default([]).describe("What the tool does to the world"),
  learns: z.array(worldUpdate).default([]).describe("What the world learns from the tool's `result`"),
  does: z.array(doesSchema).default([]),
  shell: argument.describe("The argument that holds a shell command, as text or as a list of words"),
  workdir: argument.describe("With `shell`: the argument that holds the folder in which the command starts"),
  statements: argument.describe("The argument that holds SQL, by which the call is judged"),
  browser: z.boolean().default(false).describe("With `trace: all`: it opens a browser's page, or acts on the open one"),
  patch: names.optional().describe("The arguments that may hold a patch in the format of `apply_patch`"),
  language: z
    .enum(["powershell"])
    .optional()
    .describe("With `shell`: the command's language, if no POSIX shell runs it"),
  types: typesSchema.optional().describe("With `shell`: the text is typed into a terminal that is already running"),
  calls: callsSchema.optional().describe("The tool only calls other tools, and each call is judged as that tool"),
  spellings: z
    .record(nameSchema, names)
    .optional()
    .describe("Other names by which clients give an argument, as in `file_path: [filePath]`"),
  justifiedBy: argument.describe("The argument that holds the agent's own reason, which one opponent is not shown"),
  installs: installs.optional().describe("The arguments that name the packages which the tool installs"),
});
export type ToolSource = z.output<typeof tool>;

const group = z.string().toLowerCase().pipe(groupSchema);
const groups = z.union([group.transform((one) => [one]), z.array(group)], "Expected a group or a list of groups");

const routing = {
  approvers: groups
    .refine((named) => named.length > 0, "Name at least one group, or nobody could approve")
    .optional()
    .describe("Only people in these groups can clear its holds"),
  waivedBy: groups.optional().describe("Only people in these groups can waive its holds. By default, its approvers."),
  seenBy: groups.optional().describe("Of the approvers, only these groups and those that must sign see its cases"),
  selfApproval: z.boolean().optional().describe("False: nobody clears its holds or halts for their own agent"),
  escalate: z
    .strictObject({
      after: z.number().positive().max(43_200).describe("Minutes from the start of the hold"),
      to: groups.refine((named) => named.length > 0, "Name at least one group to escalate to"),
    })
    .optional()
    .describe("If a hold still waits after so many minutes, these groups can see, approve and reject it too"),
};

const rule = z.strictObject({
  id: identifier,
  tool: names.optional().describe("Leave out for every tool that the pack can name"),
  role: names.optional().describe("Leave out for every role"),
  when: cel.default("true").describe("CEL over args, before, after, run, now, files and effects"),
  then: consequenceSchema.describe("What follows when the condition is true"),
  approvals: z.int().min(1).max(20).optional().describe("With `hold`: how many people must sign"),
  verify: sentence.optional().describe("With `hold`: what approvers must verify and attest to"),
  scope: z.enum(["run", "role", "tool", "all"]).optional().describe("With `halt`: what stops; the run by default"),
  ...routing,
  because: sentence,
});
export type RuleSource = z.output<typeof rule>;

const invariant = z.strictObject({ id: identifier, must: cel, because: sentence });
export type InvariantSource = z.output<typeof invariant>;

const pattern = z.string().min(1).max(2000);
const patterns = z.union(
  [pattern.transform((one) => [one]), z.array(pattern)],
  "Expected a target or a list of targets",
);

const directive = z
  .strictObject({
    permit: patterns.optional().describe("Vouches for these targets, and lifts nothing else"),
    forbid: patterns.optional(),
    tool: names.optional().describe("Leave out for every tool"),
    because: sentence.optional(),
  })
  .refine(...oneOf(["permit", "forbid"]));
export type DirectiveSource = z.output<typeof directive>;

const role = z.strictObject({
  tools: z.array(nameSchema).describe("The manifest. `*` stands for any run of characters."),
  except: z.array(nameSchema).default([]).describe("Tools taken out of the manifest again"),
  scope: z.array(pattern).optional().describe("The paths that it may change and the targets that it may reach"),
  directives: z.array(directive).default([]).describe("Tier 4"),
  confined: z.boolean().optional().describe("Denies every call that does not come from under `countersign run`"),
  openTo: z
    .union(
      [z.literal("*").transform((all): string[] => [all]), z.tuple([z.literal("*")]), groups],
      'Expected "*", a group or a list of groups',
    )
    .optional()
    .describe("The groups whose people may connect their own agents under it, or `*` for everyone"),
  ...routing,
  mode: z.enum(["enforce", "observe"]).default("enforce").describe("`observe` records verdicts and enforces none"),
});
export type RoleSource = z.output<typeof role>;

export const SENTINEL_IDS = Array.from({ length: 10 }, (_, index) => `S-${index + 1}`);

const court = z.strictObject({
  hears: names
    .default([])
    .describe("Rules whose holds go to court, besides high and critical risk. `*` is every rule."),
  providers: z.int().min(0).max(2).default(0).describe("From how many model providers the opponents must come"),
  fallback: z.boolean().default(true).describe("Let a rule-based seat stand in for a model that fails"),
});

const fetches = z.strictObject({
  asRead: z.boolean().default(false).describe("A link exactly as the run read it"),
  tools: z
    .record(nameSchema, z.array(nameSchema))
    .default({})
    .describe("The tools that fetch, beside the shells, each with its arguments that never reach the site"),
  sites: z
    .array(
      z
        .string()
        .regex(/^[a-z\d.-]+(?:\/[\w.@*-]+)*$/, "Write a host and perhaps a path, such as docs.example.org/*/api"),
    )
    .default([])
    .describe("Any plain page under these. No stranger may be able to learn what was asked of them."),
});

export const packSchema = z.strictObject({
  pack: identifier,
  about: sentence.optional(),
  uses: z.array(identifier).default([]).describe("Packs whose tools this pack's roles and rules may name"),
  usedBy: z.array(identifier).default([]).describe("Packs that use this one without naming it"),
  server: names
    .optional()
    .describe("The MCP server whose tools these are, as clients name it. By default, the pack's name."),
  undescribed: z
    .enum(["infer", "hold"])
    .default("hold")
    .describe("What becomes of its roles' tools that no pack describes"),
  holdMinutes: z.number().positive().max(43_200).optional().describe("How long a hold of its roles stays open"),
  replayNow: z.iso
    .datetime({ offset: true, error: "Write a time such as 2030-01-31T17:00:00Z" })
    .optional()
    .describe("The time in a replay whose transcript gives none"),
  failure: cel.optional().describe("In a replay: whether a `result` means that its call failed"),
  passkeys: z.boolean().default(false).describe("Only passkeys may sign for its tools and roles"),
  court: court.prefault({}).describe("What it asks of the court, for its tools and roles"),
  agentteamsWaivers: z.boolean().default(false).describe("Let HMAC waivers lift its roles' holds"),
  cooldownDays: z.number().min(0).optional().describe("How old a release must be to be installed unasked"),
  fetches: fetches.optional().describe("The plain fetches that S-6 lets its tools make"),
  bulk: z.int().min(2).optional().describe("From how many things a change is a bulk change"),
  raise: z
    .partialRecord(z.enum(SENTINEL_IDS), consequenceSchema)
    .default({})
    .describe("The least effect of a sentinel rule's findings"),
  delegatedBy: z
    .array(nameSchema)
    .default([])
    .describe("Words by which an operator hands over a list of jobs. They ask for every low-risk tool."),
  sources: z.array(nameSchema).default([]).describe("The tools that the world learns from, the most trusted first"),
  directives: z.array(directive).default([]).describe("Tier 3"),
  world: jsonObjectSchema.default({}).describe("The shared world at its start"),
  run: jsonObjectSchema.default({}).describe("Each run's own state at its start"),
  tools: z.record(nameSchema, tool).default({}).describe("What each tool does, by its name"),
  programs: z.array(programSchema).default([]).describe("What the programs that its shell tools start do"),
  rules: z.array(rule).default([]).describe("Conditions that note, hold, deny or halt a call"),
  invariants: z.array(invariant).default([]).describe("What must stay true of the world"),
  roles: z.record(nameSchema, role).default({}).describe("Who may call which tools, by the role's name"),
  tests: testsSchema.default([]).describe("Short runs, with what the gate must answer"),
});
export type PackSource = z.output<typeof packSchema>;

/** The fields allowed at each level, by the names on the way there, for suggestions. */
export const FIELDS: Record<string, string[]> = {
  "": Object.keys(packSchema.shape),
  tools: Object.keys(tool.shape),
  fetches: Object.keys(fetches.shape),
  "tools.effects": Object.keys(worldUpdate.shape),
  "tools.files": Object.keys(fileUse.in.shape),
  "tools.learns": Object.keys(worldUpdate.shape),
  "tools.installs": Object.keys(installs.shape),
  "tools.types": Object.keys(typesSchema.shape),
  "tools.calls": Object.keys(callsSchema.shape),
  court: Object.keys(court.shape),
  directives: Object.keys(directive.shape),
  "roles.directives": Object.keys(directive.shape),
  rules: Object.keys(rule.shape),
  invariants: Object.keys(invariant.shape),
  roles: Object.keys(role.shape),
  tests: Object.keys(testSchema.shape),
  "tests.calls": Object.keys(testCallSchema.shape),
};

/** A pack as it is written, for editors. Draft 7 is the version that they all read. */
export function packJsonSchema(): Record<string, unknown> {
  const schema = z.toJSONSchema(packSchema, {
    io: "input",
    target: "draft-7",
    unrepresentable: "any",
  });
  return { ...schema, title: "Countersign pack" };
}
