import { z } from "zod";
import { reachSchema, undoSchema } from "@/lib/schema/effect";

// What is known of a program, as it is written in `programs/` or under a pack's `programs`.
// docs/packs.md#describing-programs is the guide.

/** The kinds of effect, and four shorthands: `local`, `install`, `deploy` and `publish`. From the mildest. */
export const sortSchema = z.enum([
  "read",
  "run",
  "local",
  "write",
  "send",
  "install",
  "deploy",
  "publish",
  "destroy",
  "expose",
  "elevate",
  "unknown",
  "persist",
]);
export type Sort = z.infer<typeof sortSchema>;

const text = z.string().min(1).max(500);
const texts = z.union([text, z.array(text)]);

/** As a command's first word is looked up: without its folder, and in lower case. */
const name = text.regex(/^[^A-Z\s/]+$/, "Write the program's name in lower case, without a folder");

/** What an option's value, or an operand, is to the program. */
const roleSchema = z.enum([
  "flag",
  "harmless",
  "attached",
  "value",
  "text",
  "reads",
  "writes",
  "deletes",
  "download",
  "download-folder",
  "host",
  "connection",
  "folder",
  "chdir",
  "database",
  "sql",
  "sql-file",
  "code",
  "remote-code",
]);
export type ArgumentRole = z.infer<typeof roleSchema>;

const dialectSchema = z.enum(["postgres", "mysql", "sqlite", "cypher", "mongo", "redis"]);
export type Dialect = z.infer<typeof dialectSchema>;

const options = z.record(text, roleSchema).optional().describe("By an option's spellings, with spaces between them");

const outcome = {
  kind: sortSchema,
  reach: reachSchema.optional(),
  undo: undoSchema.exclude(["copy"]).optional(),
  says: text.optional().describe("What it does, to follow the command in a sentence"),
  askedBy: z.array(text).optional().describe("Phrases by which an operator asks for it"),
  bulk: z.literal(true).optional().describe("It changes a whole folder, or all that matches a pattern"),
  forced: z.literal(true).optional().describe("It overrides a safeguard, so no words ask for it"),
};
export type Outcome = z.infer<z.ZodObject<typeof outcome>>;

/** It holds if all its tests do. Patterns may have `*`, and ignore letter case. */
const condition = z.strictObject({
  option: text.optional().describe("One of these options is given"),
  value: texts.optional().describe("With `option`: its value matches one of these patterns"),
  operand: texts.optional().describe("An operand matches one of these patterns"),
  first: texts.optional().describe("The first operand matches one of these patterns"),
  without: text.optional().describe("None of these options is given"),
  operands: z.int().min(0).optional().describe("There are at least this many operands"),
  ...outcome,
});
export type Condition = z.infer<typeof condition>;

const command = z.strictObject({
  ...outcome,
  kind: sortSchema.optional().describe("`run` if it is left out"),
  operation: text.optional().describe("Its name, where it has several spellings"),
  options,
  operands: z.array(text).optional().describe("The role or the label of each operand. The last stands for the rest."),
  stdin: z.enum(["sql", "code"]).optional().describe("What it takes its standard input for"),
  rest: z
    .enum(["command", "remote", "arguments"])
    .optional()
    .describe("After its `operands` comes a command that it runs here, one that it runs elsewhere, or mere arguments"),
  secrets: z.literal(true).optional().describe("It puts stored credentials in the variables of what it runs"),
  when: z.array(condition).optional().describe("Those that hold take the place of `kind`"),
  unless: text.optional().describe("With one of these options, it only reads"),
});
export type CommandSource = z.infer<typeof command>;

const entry = z.union([sortSchema, command]);

export const programSchema = z.strictObject({
  program: name,
  also: z.array(name).optional().describe("Other names of the same program"),
  about: text.optional(),
  reach: reachSchema.optional().describe("Whose things it works on. The default is `outside`."),
  singleDash: z.literal(true).optional().describe("Its long options may have one dash"),
  inOrder: z.literal(true).optional().describe("It takes no options after its first operand"),
  abbreviates: z.literal(true).optional().describe("Its long options may be cut short"),
  dialect: dialectSchema.optional().describe("The language of its `sql` arguments, if it is known"),
  skip: z.array(text).optional().describe("Words that may stand before a subcommand and change nothing"),
  leading: options.describe("Options that have this meaning only before the subcommand's last word"),
  options,
  unless: text.optional().describe("With one of these options, any of its commands only reads"),
  when: z.array(condition).optional().describe("Those that hold add to what any of its commands does"),
  commands: z
    .record(text, entry)
    .optional()
    .describe("By subcommand. `|` parts alternatives, and `**` is one or more words."),
  bare: entry.optional().describe("With no operand. If there are `commands`, the default is `read`."),
  otherwise: entry.describe("What no subcommand covers"),
  examples: z
    .record(z.string(), sortSchema)
    .describe("Command lines, each with the gravest sort of effect that it has"),
});
export type ProgramSource = z.infer<typeof programSchema>;

/** The fields allowed at a place in a table, for suggestions. */
export function programFields(path: readonly PropertyKey[]): string[] {
  return Object.keys((path.length === 0 ? programSchema : path.at(-2) === "when" ? condition : command).shape);
}
