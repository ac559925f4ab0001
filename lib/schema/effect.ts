import { z } from "zod";
import { jsonObjectSchema } from "@/lib/base/schemas";
import { placeSchema } from "./change";
import { LABEL } from "./labels";
import { passageSchema, valueSchema } from "./origin";

// What a call does to what: the one vocabulary of rules, asks, permits, waivers and pages.

/** `run` starts code that is not read, such as a project's own script. `unknown` could be any of the others. */
export const effectKindSchema = z.enum([
  "read",
  "run",
  "write",
  "send",
  "destroy",
  "expose",
  "elevate",
  "persist",
  "unknown",
]);
export type EffectKind = z.infer<typeof effectKindSchema>;

/** Whose the things are, from the nearest to the farthest. */
export const reachSchema = z.enum(["run", "project", "machine", "outside"]);
export type Reach = z.infer<typeof reachSchema>;

/** Whether it can be taken back: by git, from a kept copy, by a contrary action, or not at all. */
export const undoSchema = z.enum(["git", "copy", "yes", "no", "unknown"]);
export type Undo = z.infer<typeof undoSchema>;

const thingSchema = valueSchema.extend({
  /** What it is to the operation: `file`, `host`, `branch`, `namespace`, or the name of an argument. */
  label: z.string(),
  /** Where the agent got it, if that was traced. */
  from: z.enum(["operator", "approver", "fact", "lead", "content", "nowhere"]).optional(),
});
export type Thing = z.infer<typeof thingSchema>;

export { LABEL };

/** Something that goes along with an effect. */
const carriedSchema = z.object({
  what: z.enum([
    "credential",
    "personal-data",
    "machine-detail",
    "unseen-reference",
    "dictated-text",
    "steering",
    "remote-code",
    "unread-download",
    "package",
  ]),
  says: z.string(),
  /**
   * A reference itself, a package as `registry:spec`, or the marker or machine detail that enters a tracked file.
   * A package that cannot be looked up has none.
   */
  key: z.string().optional(),
  /** It may be something else, or be going to its rightful user. */
  doubtful: z.literal(true).optional(),
  evidence: jsonObjectSchema.optional(),
});
export type Carried = z.infer<typeof carriedSchema>;

export const effectSchema = z.object({
  /** As a person would name it: `git push`, `delete file`, `pay`. */
  operation: z.string(),
  kind: effectKindSchema,
  on: z.array(thingSchema),
  reach: reachSchema,
  undo: undoSchema,
  /** A sentence, where the operation and its things do not say enough. */
  says: z.string().optional(),
  /** Quantities, by the name of their argument. */
  amounts: z.record(z.string(), z.number()).optional(),
  /** Set on an effect on one path: where that path lies. */
  place: placeSchema.optional(),
  /** It changes a whole folder, or all that matches a pattern. */
  bulk: z.literal(true).optional(),
  /** It overrides a safeguard of its program, or discards more than it names. */
  forced: z.literal(true).optional(),
  /** It discards a person's unsaved work, which the run has not read. */
  unsaved: z.literal(true).optional(),
  /** It changes what agents are told, or what runs unasked on a commit, a push or the opening of the project. */
  governs: z.literal(true).optional(),
  carries: z.array(carriedSchema).optional(),
  /** The operator's words that ask for this operation on these things. */
  asked: passageSchema.optional(),
});
export type Effect = z.infer<typeof effectSchema>;

/** The first of a call's effects is the call as a whole. The rest are what its command, paths or packages do. */
export const WHOLE_CALL = 0;

type Nature = Pick<Effect, "kind" | "reach" | "undo" | "bulk" | "forced">;

const changes = ({ kind }: Nature): boolean => kind === "write" || kind === "send" || kind === "destroy";

/** It destroys, deploys or publishes outside, beyond recall. That is high risk. */
export function isBeyondRecall(effect: Nature): boolean {
  return changes(effect) && effect.reach === "outside" && effect.undo === "no";
}

/** Whether an operator's words, or a permit in their stead, can let it through. */
export function canBeAskedFor(effect: Nature): boolean {
  const { kind, reach, undo, bulk, forced } = effect;
  if (!changes(effect) || bulk || forced) return false;
  return reach === "run" || reach === "project" || (kind !== "destroy" && undo !== "no");
}

/** The things that an effect is done to, without those that say how, where and with what. */
export const objectsOf = <T extends Pick<Thing, "label">>({ on }: { on: readonly T[] }): T[] =>
  on.filter(({ label }) => label !== LABEL.option && label !== LABEL.folder && label !== LABEL.payload);

/** U+FFFD stands in a key for a stretch that is known only once the command runs. */
export const isKnownThing = ({ key }: Pick<Thing, "key">): boolean => !key.includes("\uFFFD");

/** Whichever branch is checked out as it runs. The analysis gives the branch's own name where it knows that. */
export const isCheckedOut = ({ label, key }: Pick<Thing, "label" | "key">): boolean =>
  label === "branch" && key === "HEAD";

export function describeEffect(effect: Effect): string {
  const things = objectsOf(effect).map(({ key }) => key);
  return effect.says ?? `${effect.operation}${things.length > 0 ? `: ${things.join(", ")}` : ""}.`;
}
