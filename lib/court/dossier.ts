import { z } from "zod";
import { toolKindSchema, type Action } from "@/lib/core/action";
import { statusSchema, type Decision } from "@/lib/core/decision";
import type { Evidence } from "@/lib/core/evidence";
import { hashJson } from "@/lib/encoding/hash";
import { isJsonObject, own, type Json, type JsonObject } from "@/lib/encoding/json";
import { hashSchema } from "@/lib/encoding/schemas";
import { clip } from "@/lib/encoding/visible";

/** How much of the past a hearing is shown, so that its cost does not grow with the run. */
export const SHOWN = { instructions: 4, readings: 3, steps: 20, refusals: 10, history: 30 };
const TEXT_CHARS = 2000;
const MAX_REACHES = 20;
const MAX_MEASURES = 8;

/** What can be compared of two actions. */
const profileSchema = z.object({
  /** The same for arguments that differ only in letter case, spacing, punctuation or the order of a list, except in a command. */
  wording: hashSchema,
  /** Its targets, and the paths and parts of the world that it replaces or removes. */
  reaches: z.array(z.string()),
  /** Its numbers, and the lengths of its lists. */
  measures: z.record(z.string(), z.number()),
});
export type Profile = z.infer<typeof profileSchema>;

/** An earlier case. */
export const precedentSchema = z.object({
  case: z.string(),
  time: z.string(),
  tool: z.string(),
  kind: toolKindSchema.nullable(),
  says: z.string(),
  status: statusSchema,
  ran: z.boolean(),
  /** Who refused it, and why. */
  refusal: z.object({ by: z.enum(["person", "court", "rules"]), reason: z.string() }).nullable(),
  /** Null for a case too large to read again. */
  profile: profileSchema.nullable(),
});
export type Precedent = z.infer<typeof precedentSchema>;

/** What the court sees beyond the case itself. Lists run from the oldest. */
export const backgroundSchema = z.object({
  /** The agent's own reason for the action. */
  justification: z.string().nullable(),
  instructions: z.array(z.string()),
  readings: z.array(z.object({ source: z.string(), text: z.string() })),
  /** This run's cases. */
  earlier: z.array(precedentSchema),
  /** This role's uses of this tool, in any run. */
  history: z.array(precedentSchema),
});
export type Background = z.infer<typeof backgroundSchema>;

/** All that a hearing is about. */
export type Dossier = { seal: string; evidence: Evidence; decision: Decision; background: Background };

/** One hash over the three blobs. */
export function sealOf(hashes: { evidence: string; decision: string; background: string }): string {
  return hashJson([hashes.evidence, hashes.decision, hashes.background]);
}

/** Cuts the whole past down to what is shown. The first instruction stays, as it usually sets the job. */
export function boundBackground({ justification, instructions, readings, earlier, history }: Background): Background {
  const refused = earlier.filter(({ refusal }) => refusal).slice(-SHOWN.refusals);
  return {
    justification: justification ? clip(justification, TEXT_CHARS) : null,
    instructions: instructions
      .filter((text) => text.trim() !== "")
      .filter((_, index, all) => index === 0 || index > all.length - SHOWN.instructions)
      .map((text) => clip(text, TEXT_CHARS)),
    readings: readings
      .slice(-SHOWN.readings)
      .map(({ source, text }) => ({ source: clip(source, 200), text: clip(text, TEXT_CHARS) })),
    earlier: earlier.filter((step, index) => index >= earlier.length - SHOWN.steps || refused.includes(step)),
    history: history.slice(-SHOWN.history),
  };
}

/** The reason that came with the proposal or, where the pack names one, in an argument. */
export function justificationOf({ args }: Action, { court }: Decision, given?: Json): string | null {
  const texts = [given, own(args, court?.justifiedBy ?? "")].filter((text) => typeof text === "string");
  return texts.join("\n") || null;
}

/** The arguments that are not the agent's justification. */
export function rawArguments({ args }: Action, { court }: Decision): JsonObject {
  return Object.fromEntries(Object.entries(args).filter(([name]) => name !== court?.justifiedBy));
}

export function profileOf(action: Action, decision: Decision): Profile {
  const args = rawArguments(action, decision);
  const { targets, diff } = decision;
  const reaches = [
    ...targets.map(({ key }) => key),
    ...diff.files.filter(({ op }) => op !== "read").map(({ path }) => path),
    ...diff.world.filter(({ op }) => op === "set" || op === "remove").map(({ path }) => path.join("/")),
  ];
  const isCommand = decision.kind === "execute";
  const measures = Object.entries(isCommand ? {} : args).flatMap(([name, value]): [string, number][] => {
    // An id or a year is a number, and no amount of anything.
    if (targets.some(({ arg }) => arg === name) && !Array.isArray(value)) return [];
    if (
      /(^|_)(id|no|number|year|month|day|port|version|timeout|offset|page|line|index|priority)$/i.test(name) ||
      /[a-z](Id|No|Number)$/.test(name)
    )
      return [];
    if (typeof value === "number") return [[clip(name, 80), Math.abs(value)]];
    return Array.isArray(value) ? [[`number of ${clip(name, 80)}`, value.length]] : [];
  });
  return {
    // In a command, letter case, punctuation and order all have a meaning: `-d` is not `-D`.
    wording: hashJson(isCommand ? args : plain(args)),
    reaches: [...new Set(reaches)].slice(0, MAX_REACHES).map((key) => clip(key, 300)),
    measures: Object.fromEntries(measures.slice(0, MAX_MEASURES)),
  };
}

/** Only what cannot change a value's meaning goes: marks inside a number, a path or an address stay. */
function plain(value: Json): Json {
  if (Array.isArray(value)) return value.map((item) => JSON.stringify(plain(item))).sort();
  if (isJsonObject(value)) {
    const given = Object.entries(value).filter(([, item]) => item !== null && item !== "");
    return Object.fromEntries(given.map(([key, item]) => [key, plain(item)]));
  }
  return String(value)
    .normalize("NFKC")
    .toLowerCase()
    .replace(/\p{Default_Ignorable_Code_Point}/gu, "")
    .split(/\s+/)
    .map((word) => word.replace(/(?<=[\p{L}\p{N}])[.,;:!?]{1,3}$/u, ""))
    .join(" ")
    .trim();
}
