import { z } from "zod";
import { hashJson } from "@/lib/base/hash";
import { hashSchema, jsonObjectSchema, nameSchema } from "@/lib/base/schemas";
import { releaseSchema } from "./release";

export const actionSchema = z.object({ tool: nameSchema, args: jsonObjectSchema });
export type Action = z.infer<typeof actionSchema>;

export const toolKindSchema = z.enum(["read", "write", "send", "destroy", "execute"]);
export type ToolKind = z.infer<typeof toolKindSchema>;

export const riskSchema = z.enum(["low", "medium", "high", "critical"]);
export type Risk = z.infer<typeof riskSchema>;

const fileFactSchema = z.strictObject({
  exists: z.boolean(),
  /** Where the path leads once links are followed, if that is elsewhere. */
  realPath: z.string().optional(),
  type: z.enum(["file", "directory", "other"]).optional(),
  /** The root of the repository that the path is in. */
  repository: z.string().optional(),
  /** Git tracks the file, or something in the folder. */
  tracked: z.boolean().optional(),
  /** Git ignores the path, and does not track it. Asked only of a path that the call changes. */
  ignored: z.literal(true).optional(),
  /**
   * Whose work is in it: what was committed, what the run made, or what the run edited from a commit. Anything else is
   * unsaved. A folder is `made` or `unsaved` by the files in it, where they are known.
   */
  holds: z.enum(["committed", "made", "edited", "unsaved"]).optional(),
  /** A copy was kept just now. Missing where the caller keeps none. */
  copied: z.boolean().optional(),
  /** The path ends in a link, which lies at `at`. Every other fact is of where it leads. */
  link: z.strictObject({ at: z.string(), copied: z.boolean() }).optional(),
  size: z.number().optional(),
  sha256: hashSchema.optional(),
  /** Left out for a binary or large file, and for a file of secrets. */
  text: z.string().optional(),
});
export type FileFact = z.infer<typeof fileFactSchema>;

/** A server's own claims for a tool: MCP's `readOnlyHint` and `destructiveHint`. */
const hintsSchema = z.strictObject({ readOnly: z.boolean().optional(), destructive: z.boolean().optional() });
export type Hints = z.infer<typeof hintsSchema>;

/** What the caller saw locally. `files` is keyed by the path as the arguments spell it; rules can read the rest. */
export const factsSchema = z.looseObject({
  files: z.record(z.string(), fileFactSchema).optional(),
  /** The roots of the repositories that the workspace's folders are in. */
  repositories: z.array(z.string()).optional(),
  /** The other worktrees of the workspace's repository that the call touches. They are part of the project. */
  worktrees: z.array(z.string()).optional(),
  /** The workspace's repository. Its working branches, pull requests and issues are part of the project. */
  project: z
    .strictObject({
      /** Those that lead where they did when the run began, each as `host/owner/name`, or empty where it has no such address. */
      remotes: z.record(z.string(), z.string()),
      /** The run has added a remote or changed one, so a forge's client may pick another repository. */
      added: z.literal(true).optional(),
      /** By folder, for all below it: the branch there, an empty name if that is not known, or null in another repository. */
      checkouts: z.record(z.string(), z.string().nullable()),
      /** Branches that a push must not take for working ones: the default, and those that git sends elsewhere. */
      shared: z.array(z.string()).optional(),
    })
    .optional(),
  /** For a push: a digest of the commits that it could send. So an approval lapses if more is committed meanwhile. */
  head: z.string().optional(),
  /** The home folder. */
  home: z.string().optional(),
  /** Where the clients' own folders that the call touches really lie, by their usual name, such as `.claude`. */
  clients: z.record(z.string(), z.string()).optional(),
  /** The gate's own folders and the stored credentials that the call comes near, also as links spell them. */
  guarded: z
    .array(
      z.strictObject({
        path: z.string(),
        holds: z.enum(["gate", "credentials"]),
        /** Git adds nothing from there unless it is forced to. */
        outOfGit: z.literal(true).optional(),
      }),
    )
    .optional(),
  copies: z
    .strictObject({
      /** The call may change any file, and this is why not all unsaved work could be copied. */
      uncopied: z.string().optional(),
      /** The call names the folder in which the copies lie. */
      reached: z.literal(true).optional(),
      /** From a replay: a hook would have kept them. It says whether a program of the run has had a chance to make files. */
      presumed: z.enum(["before-programs", "after-programs"]).optional(),
    })
    .optional(),
  /** What the caller looked up at its machine's own registries, by `registry:spec`. */
  releases: z.record(z.string(), releaseSchema).optional(),
  /** From a gateway: the server that it stands before, and what that claims for a tool that no pack describes. */
  mcp: z
    .strictObject({ server: nameSchema, hints: hintsSchema.optional(), inputs: z.array(z.string()).optional() })
    .optional(),
  /** From a gateway: where the call goes, and the hash of the tool's definition there, if it has one. */
  upstream: z.strictObject({ name: nameSchema, definition: hashSchema.nullable() }).optional(),
});
export type Facts = z.infer<typeof factsSchema>;

/** What a capability is bound to. The salt keeps guessable arguments secret once their blob is erased. */
export function hashAction({ tool, args }: Action, salt: string): string {
  return hashJson({ salt, tool, args });
}

/** How a run's agent reaches the gate. */
export const viaSchema = z.enum(["api", "gateway", "hook", "hosted"]);
export type Via = z.infer<typeof viaSchema>;

/** A decision's `digest`. `whose` is the run or, if that is untrusted, its agent key. */
export const digestFor = (whose: string, { tool, args }: Action): string => hashJson([whose, tool, args]);
