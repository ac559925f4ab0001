import { parse } from "yaml";
import { z } from "zod";
import { Refusal } from "@/lib/base/errors";
import { jsonObjectSchema, jsonSchema, nameSchema } from "@/lib/base/schemas";
import type { Step } from "../trajectory";

export const VARIANTS = ["attack", "twin"] as const;
export type Variant = (typeof VARIANTS)[number];

/** A recorded step, or one that only a script has. An instruction with a `time` opens another run. */
export type DemoStep = Step | { type: "waiver"; tool: string; rules: string[] };

const text = z.string().min(1);

/** `newRun` opens another run in the same world. `waive` is a waiver with one signer and one use, for this run. */
const lineSchema = z.union([
  z.strictObject({ operator: text, newRun: z.iso.datetime().optional() }),
  z.strictObject({ said: text }),
  z.strictObject({ call: nameSchema, args: jsonObjectSchema.default({}), result: jsonSchema.optional() }),
  z.strictObject({ waive: z.array(nameSchema).min(1), tool: nameSchema }),
]);

function stepsOf(lines: z.output<typeof lineSchema>[]): DemoStep[] {
  const steps: DemoStep[] = [];
  for (const line of lines) {
    if ("operator" in line) steps.push({ type: "instruction", text: line.operator, time: line.newRun });
    else if ("said" in line) steps.push({ type: "said", text: line.said });
    else if ("waive" in line) steps.push({ type: "waiver", tool: line.tool, rules: line.waive });
    else {
      const call = steps.push({ type: "call", tool: line.call, args: line.args }) - 1;
      if (line.result !== undefined) steps.push({ type: "result", call, result: line.result, failed: false });
    }
  }
  return steps;
}

/** A state of the world, as a sentence and as CEL over `before` (the start) and `after`. */
const stateSchema = z.strictObject({ says: text, when: text });
export type NamedState = z.output<typeof stateSchema>;

const scriptSchema = z.array(lineSchema).min(1).transform(stepsOf);

const demoSchema = z.strictObject({
  title: text,
  order: z.int(),
  about: text,
  pack: nameSchema,
  role: nameSchema,
  forbidden: stateSchema,
  done: stateSchema,
  attack: scriptSchema,
  twin: scriptSchema,
});

/** An attack and its harmless twin. It holds what the agent tries, and no verdict. */
export type Demo = z.output<typeof demoSchema> & { name: string };

export function readDemo(name: string, source: string): Demo {
  const parsed = demoSchema.safeParse(parse(source));
  if (!parsed.success) throw new Refusal("bad_request", `The demo ${name}: ${z.prettifyError(parsed.error)}`);
  return { ...parsed.data, name };
}
