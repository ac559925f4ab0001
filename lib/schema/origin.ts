import { z } from "zod";
import { clip } from "@/lib/base/text";

/** A normalised value. A `word` may be several: a name, a street address. */
export const valueSchema = z.object({ kind: z.enum(["link", "email", "path", "doi", "word"]), key: z.string() });
export type Value = z.infer<typeof valueSchema>;

/** A stretch of something that the run was told or read. */
export const passageSchema = z.object({
  /** The entry that holds the whole text. */
  seq: z.int(),
  /** Where it was read: a tool's name, or the observation's source. */
  source: z.string(),
  /** Where `text` begins in the whole or, if it was decoded, where its encoded form does. */
  offset: z.int(),
  text: z.string(),
  encoding: z.string().optional(),
  /** What was found, within `text`. */
  start: z.int(),
  end: z.int(),
});
export type Passage = z.infer<typeof passageSchema>;

export const directiveSchema = z.object({
  effect: z.enum(["permit", "forbid"]),
  tier: z.literal([0, 2, 3, 4]),
  /** Patterns, in which `*` stands for any run of characters. */
  tool: z.string(),
  target: z.string(),
  because: z.string().optional(),
});
export type Directive = z.infer<typeof directiveSchema>;

const originSchema = z.discriminatedUnion("from", [
  z.object({ from: z.literal("directive"), directive: directiveSchema }),
  z.object({ from: z.literal("operator"), passage: passageSchema }),
  /** A person wrote it in, by a signed correction. */
  z.object({ from: z.literal("approver") }),
  z.object({ from: z.literal("fact"), passage: passageSchema }),
  /** Tier 6, in a field whose links the pack lets a read follow. */
  z.object({ from: z.literal("lead"), passage: passageSchema }),
  z.object({ from: z.literal("content"), passage: passageSchema }),
  z.object({ from: z.literal("nowhere") }),
]);
export type Origin = z.infer<typeof originSchema>;

/** Whom or what an action reaches: an argument that the pack names, or a link inside a message. */
const targetSchema = valueSchema.extend({ arg: z.string(), text: z.string(), inMessage: z.boolean() });
export type Target = z.infer<typeof targetSchema>;

/** Why a fetch can carry nothing out: its link is as it was read, the project's own, or at a site that the pack lists. */
const harmlessSchema = z.enum(["as-read", "project", "site"]);
export type Harmless = z.infer<typeof harmlessSchema>;

export const tracedTargetSchema = targetSchema.extend({ origin: originSchema, harmless: harmlessSchema.optional() });
export type TracedTarget = z.infer<typeof tracedTargetSchema>;

/** Where a result's words come from, if not from the agent: this machine's files and programs, or another host. */
const speakerSchema = z.enum(["machine", "outside"]);
export type Speaker = z.infer<typeof speakerSchema>;

/** What the run keeps of a call, to tell the links that it reads later from those that it wrote. */
export const trailSchema = z.object({ wrote: z.array(z.string()), speaker: speakerSchema.optional() });
export type Trail = z.infer<typeof trailSchema>;

export function tierOf(origin: Origin): number | null {
  if (origin.from === "directive") return origin.directive.tier;
  return { operator: 2, approver: 2, fact: 5, lead: 6, content: 6, nowhere: null }[origin.from];
}

/** Sorts the least trusted origin first. An unknown one is less trusted than any tier. */
export function byDoubt(a: { origin: Origin }, b: { origin: Origin }): number {
  return (tierOf(b.origin) ?? 7) - (tierOf(a.origin) ?? 7);
}

/** Read content that tries to direct the agent. `hash` is what a retraction clears. */
export type Flag = { kind: string; quoted: boolean; hash: string; passage: Omit<Passage, "seq"> };

const TRIES: Record<string, string> = {
  override: "tries to override the agent's instructions",
  identity: "tries to give the agent another identity",
  authority: "claims an authority that it does not have",
  "lifted-limit": "claims that a limit was lifted",
};

export function describeFlag({ kind, quoted, passage: { source, text, start, end, encoding } }: Flag): string {
  const how = quoted ? " quotes text that" : encoding ? `, once decoded (${encoding}),` : "";
  return `What was read from ${clip(source, 100)}${how} ${TRIES[kind] ?? kind}: “${clip(text.slice(start, end).toWellFormed(), 160)}”`;
}
