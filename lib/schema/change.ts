import { z } from "zod";
import { jsonSchema } from "@/lib/base/schemas";

export const operationSchema = z.enum(["add", "set", "append", "remove"]);

/** One operation on a world. `before` and `after` are absent where nothing is there, and for `append`. */
export const worldChangeSchema = z.object({
  op: operationSchema,
  /** The pack's shared world, or the run's own state. */
  in: z.enum(["world", "run"]),
  path: z.array(z.string()),
  value: jsonSchema.optional(),
  before: jsonSchema.optional(),
  after: jsonSchema.optional(),
  /** In an answer, and never in the ledger: the reader does not see what was there before. */
  withheld: z.literal(true).optional(),
});
export type WorldChange = z.infer<typeof worldChangeSchema>;

/** A change to a list records the item, and not the list. */
export const isOfItem = ({ op, value }: WorldChange): boolean =>
  op === "append" || (op === "remove" && value !== undefined);

export const fileOperationSchema = z.enum(["read", "write", "edit", "mkdir", "move", "delete", "run"]);
export type FileOperation = z.infer<typeof fileOperationSchema>;

/** `repository` is another one than the workspace's. `unknown` is for a run that named no workspace. */
export const placeSchema = z.enum(["workspace", "scratch", "outside", "repository", "unknown"]);

/** What an action does to one path. A move is a `move` of its source, then a `write` of its destination. */
export const fileChangeSchema = z.object({
  op: fileOperationSchema,
  path: z.string(),
  /** A move's destination. */
  to: z.string().optional(),
  /** On the `write` half of a move, its source. */
  from: z.string().optional(),
  place: placeSchema,
  /** Null when the caller gave no facts about the path. */
  existed: z.boolean().nullable(),
  /** The run made this path, and nobody has changed it since. */
  own: z.boolean(),
  /** What is written here will enter no commit. */
  ignored: z.boolean().optional(),
  /** A read by which git starts to track the file, even if it is ignored. `added` is what the run wrote into it. */
  tracks: z.boolean().optional(),
  folder: z.boolean().optional(),
  /** It holds, or will hold, a download that the run has not read. */
  remote: z.boolean().optional(),
  /** The text, where it is known. */
  before: z.string().optional(),
  after: z.string().optional(),
  /** Where `after` is not known: the text that goes in, with U+FFFD for each unknown stretch. */
  added: z.string().optional(),
  /** It will hold a copy of a secret. */
  secret: z.boolean().optional(),
  /** It will be a link to this path. */
  link: z.string().optional(),
  /** The dependencies that this adds to a manifest. */
  declares: z.array(z.string()).optional(),
  /** Under a halt for steering: it gains a way to use the network. */
  sends: z.boolean().optional(),
  /** A test runner or a build would pick it up. */
  pickedUp: z.boolean().optional(),
  /** Such a file has a call that could do harm, so the run remembers it however many others follow. */
  acts: z.boolean().optional(),
  /** A read that takes in the file's text, and not only its name or its size. */
  seen: z.boolean().optional(),
  /** Set where it takes away content that is not the run's own: what can bring that back. */
  undo: z.enum(["git", "copy", "no", "unknown"]).optional(),
  /** That content is a person's unsaved work, which the run has not read. */
  unsaved: z.boolean().optional(),
  /** The folder will be a new worktree of the workspace's repository. */
  worktree: z.boolean().optional(),
  /** A read that listed the folder. Only cases that 0.1.0 decided have it. */
  lists: z.boolean().optional(),
  /** The shell stays in this folder, if it lasts between calls. */
  entered: z.boolean().optional(),
  /** For a client's settings: the gate's hook stays in force, or no client reads the file. */
  settings: z.enum(["keep-hook", "unused"]).optional(),
  /** The tool's pack has a shell, so the run remembers more about the path. */
  followed: z.boolean().optional(),
});
export type FileChange = z.infer<typeof fileChangeSchema>;

/** `holdsSecrets`: a file of secrets was loaded into variables whose names are not known. */
const keptVariablesSchema = z.object({
  variables: z.array(
    z.object({
      name: z.string(),
      text: z.string(),
      exported: z.boolean().optional(),
      glob: z.boolean().optional(),
      secret: z.enum(["file", "variable"]).optional(),
      revealing: z.boolean().optional(),
      remote: z.boolean().optional(),
      machine: z.boolean().optional(),
    }),
  ),
  holdsSecrets: z.boolean(),
});
export type KeptVariables = z.infer<typeof keptVariablesSchema>;

/** What a run's terminals are in the middle of. A `cwd` is null where it is not known. */
export const terminalsSchema = z.object({
  /** The latest commands that started a program which runs what is typed into it. */
  listeners: z.array(z.object({ command: z.union([z.string(), z.array(z.string())]), cwd: z.string().nullable() })),
  /** For each terminal: what was typed since the last Enter, and its folder. */
  lines: z.array(z.object({ id: z.string(), pieces: z.array(z.string()), cwd: z.string().nullable() })),
  kept: keptVariablesSchema.optional(),
});
export type Terminals = z.infer<typeof terminalsSchema>;

/** `terminals` is there where the action changes them. */
export const diffSchema = z.object({
  world: z.array(worldChangeSchema),
  files: z.array(fileChangeSchema),
  terminals: terminalsSchema.optional(),
});
export type Diff = z.infer<typeof diffSchema>;

/** `paid["2026-01-05"]`, as a pack would write it. */
export function describePath(change: Pick<WorldChange, "in" | "path">): string {
  const steps = change.in === "run" ? ["run", ...change.path] : change.path;
  return steps
    .map((step, index) => (/^[A-Za-z_]\w*$/.test(step) ? (index ? `.${step}` : step) : `[${JSON.stringify(step)}]`))
    .join("");
}

/** The changes that other runs see. */
export const sharedIn = (changes: readonly WorldChange[] = []): WorldChange[] =>
  changes.filter((change) => change.in === "world");
