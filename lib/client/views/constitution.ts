import { z } from "zod";
import { toolKindSchema } from "@/lib/schema/action";
import { consequenceSchema } from "@/lib/schema/decision";
import { hashSchema } from "@/lib/base/schemas";
import { directiveSchema } from "@/lib/schema/origin";
import { routingShape } from "@/lib/schema/routing";

const routed = { ...routingShape, seenBy: z.array(z.string()).optional() };

export const constitutionView = z.object({
  hash: hashSchema,
  /** How many amendments led to it. */
  revision: z.int(),
  /** What the host forbids. The hash does not cover it. */
  forbids: z.array(directiveSchema),
  packs: z.array(
    z.object({
      name: z.string(),
      hash: hashSchema,
      source: z.string(),
      about: z.string().nullable(),
      tools: z.array(z.string()),
      /** What its roles' other tools do is guessed. */
      infers: z.boolean(),
      rules: z.array(
        z.object({
          id: z.string(),
          /** Null for every tool, or every role. */
          tools: z.array(z.string()).nullable(),
          roles: z.array(z.string()).nullable(),
          when: z.string(),
          then: consequenceSchema,
          approvals: z.int(),
          /** The roles whose calls it can bear on. */
          binds: z.array(z.string()),
          ...routed,
          because: z.string(),
        }),
      ),
      invariants: z.array(z.object({ id: z.string(), must: z.string(), because: z.string() })),
      court: z.object({ hears: z.array(z.string()), providers: z.int(), fallback: z.boolean() }),
      /** The least effect that it gives to a sentinel rule. */
      raises: z.array(z.object({ rule: z.string(), effect: consequenceSchema })),
      directives: z.array(directiveSchema),
      facts: z.array(z.object({ tool: z.string(), field: z.string() })),
      /** The tools that its world learns from, the most trusted first. */
      sources: z.array(z.string()),
    }),
  ),
  roles: z.array(
    z.object({
      name: z.string(),
      pack: z.string(),
      grants: z.array(z.string()),
      except: z.array(z.string()),
      scope: z.array(z.string()).nullable(),
      ...routed,
      /** The groups that may connect their own agents under it. `*` is everyone. */
      openTo: z.array(z.string()),
      mode: z.enum(["enforce", "observe"]),
      directives: z.array(directiveSchema),
      /** The tools that its packs describe, granted or not. */
      described: z.array(z.object({ name: z.string(), kind: toolKindSchema })),
    }),
  ),
});
export type ConstitutionView = z.infer<typeof constitutionView>;
