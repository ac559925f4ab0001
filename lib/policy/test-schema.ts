import { z } from "zod";
import { MAX_PACK_CHARS, MAX_TEST_CALLS } from "@/lib/base/limits";
import { jsonObjectSchema, jsonSchema, nameSchema } from "@/lib/base/schemas";
import { factsSchema } from "@/lib/schema/action";
import { decidedStatusSchema } from "@/lib/schema/decision";

export const testCallSchema = z
  .strictObject({
    tool: nameSchema.optional().describe("The tool that the agent calls"),
    args: jsonObjectSchema.optional().describe("Its arguments"),
    expect: decidedStatusSchema.optional().describe("What the gate must answer. Without it, the call is only history."),
    rule: nameSchema.optional().describe("A rule that must be among the findings"),
    result: jsonSchema.optional().describe("What the tool returns, which the agent then reads"),
    failed: z.boolean().optional().describe("The call failed, so it changes nothing"),
    facts: factsSchema.optional().describe("What a hook or a gateway saw locally"),
    instruction: z.string().optional().describe("In place of a call: the operator says more"),
    read: z.string().optional().describe("In place of a call: the agent is given this to read"),
    source: z.string().optional().describe("With `read`: where it comes from"),
  })
  .superRefine((call, context) => {
    const kinds = (["tool", "instruction", "read"] as const).filter((kind) => call[kind] !== undefined);
    if (kinds.length !== 1) return context.addIssue("Give exactly one of tool, instruction, read");
    for (const field of Object.keys(call).filter((name) => !["tool", "instruction", "read"].includes(name))) {
      const needs = field === "source" ? "read" : "tool";
      if (kinds[0] !== needs) context.addIssue({ code: "custom", path: [field], message: `It needs "${needs}"` });
    }
  });
export type TestCall = z.output<typeof testCallSchema>;

export const testSchema = z.strictObject({
  name: z.string().min(1).max(200).describe("What it shows, in a few words"),
  role: nameSchema.optional().describe("By default, the pack's first"),
  cwd: z.string().min(1).optional().describe("The workspace"),
  now: z.iso
    .datetime({ offset: true, error: "Write a time such as 2030-01-31T17:00:00Z" })
    .optional()
    .describe("By default, the pack's `replayNow`"),
  world: jsonObjectSchema.optional().describe("Names that replace those of the starting world"),
  instruction: z.string().optional().describe("What the operator asks for"),
  calls: z
    .array(testCallSchema)
    .refine(
      (calls) => calls.some(({ expect, rule }) => expect ?? rule),
      'This test could never fail. Give a call an "expect"',
    )
    .describe("In order. Each takes effect, unless it is expected to be denied or halted."),
});
export type TestSource = z.output<typeof testSchema>;

export const testsSchema = z
  .array(testSchema)
  .refine(
    (tests) => tests.flatMap(({ calls }) => calls).length <= MAX_TEST_CALLS,
    `A pack's tests may hold at most ${MAX_TEST_CALLS} calls`,
  )
  .refine(
    (tests) => JSON.stringify(tests).length <= MAX_PACK_CHARS,
    `With their aliases written out, a pack's tests may hold at most ${MAX_PACK_CHARS} characters`,
  );
