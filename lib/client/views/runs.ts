import { z } from "zod";
import { hashSchema, timeSchema } from "@/lib/base/schemas";
import { callsSchema, typesSchema } from "@/lib/policy/pack-schema";
import { programSchema } from "@/lib/policy/program-schema";
import { toolKindSchema, viaSchema } from "@/lib/schema/action";
import { whoseShape } from "./people";
import { directiveSchema } from "@/lib/schema/origin";

/** The start of an instruction. An untrusted key's are read content. */
export const askedView = z.object({ seq: z.int(), text: z.string(), length: z.int(), trusted: z.boolean() });
export type AskedView = z.infer<typeof askedView>;

export const runView = z.object({
  id: z.string(),
  role: z.string(),
  ...whoseShape,
  via: viaSchema,
  cwd: z.string().nullable(),
  time: timeSchema,
  /** Its first instruction. Only where a run is asked for by its id. */
  task: askedView.optional(),
  /** True once an erasure has ended it. */
  erased: z.boolean().optional(),
  /** The reason of a halt that keeps it from reaching outside. Only where a run is asked for by its id. */
  haltedBecause: z.string().optional(),
});
export type RunView = z.infer<typeof runView>;

/** What binds a sandbox: the role's scope, and the directives on what may be read and written. */
const roleLimits = z.object({
  scope: z.array(z.string()).optional(),
  reading: z.array(directiveSchema),
  writing: z.array(directiveSchema),
});
export type RoleLimits = z.infer<typeof roleLimits>;

/** What a gateway needs to know of its role: the tools, and which of their arguments are paths. */
export const manifestView = z.object({
  /** The hash of the constitution that this was read from. */
  constitution: hashSchema,
  role: z.string(),
  /** Tool names; `*` stands for any run of characters. */
  grants: z.array(z.string()),
  /** Tools that the grants match and the role may not use. */
  except: z.array(z.string()),
  /** What a tool that is not listed does is guessed, and so are the paths in its arguments. */
  infers: z.boolean().optional(),
  /** Where the server keeps its keys, so that a caller on the same machine can guard them. Not for an untrusted key. */
  dataFolder: z.string().optional(),
  /** A notice that waits on a caller's disk is encrypted to this key, so that only the server can open it. */
  sealingKey: z.string().optional(),
  /** Not for an untrusted key. */
  limits: roleLimits.optional(),
  tools: z.array(
    z.object({
      name: z.string(),
      /** With `own` and `offered`, by which its other names are told: see `findDescription`. */
      servers: z.array(z.string()).optional(),
      own: z.boolean().optional(),
      offered: z.boolean().optional(),
      kind: toolKindSchema,
      /** The arguments that hold a shell command, and the folder in which it starts. */
      shell: z.string().optional(),
      workdir: z.string().optional(),
      /** The packs' own tables, by which the paths in a command are found. */
      programs: z.array(programSchema).optional(),
      /** The arguments that may hold a patch. */
      patch: z.array(z.string()).optional(),
      /** As in the pack. */
      language: z.enum(["powershell"]).optional(),
      types: typesSchema.optional(),
      calls: callsSchema.optional(),
      /** Other names by which an argument may be given. */
      spellings: z.record(z.string(), z.array(z.string())).optional(),
      /** The arguments that its pack names, for a gateway to hold against the input schema. */
      arguments: z.array(z.string()),
      /** Each argument holds a path or a list of them. The file's text is wanted only where `changes` is true. */
      paths: z.array(z.object({ arg: z.string(), changes: z.boolean() })),
    }),
  ),
});
export type ManifestView = z.infer<typeof manifestView>;

export const offerView = z.object({
  /** The name that its pins go by. */
  upstream: z.string(),
  /** `definition` is the hash of what is offered, and `shown` is what the model may see of the tool. */
  tools: z.array(z.object({ definition: z.string(), pinned: z.boolean(), shown: z.looseObject({ name: z.string() }) })),
});
export type OfferView = z.infer<typeof offerView>;
