import { z } from "zod";
import { hashSchema } from "@/lib/base/schemas";
import { testResultSchema } from "@/lib/schema/test-result";

export const amendmentView = z.object({
  pack: z.string(),
  base: hashSchema.nullable(),
  /** If any change may loosen, the amendment waits for the governance quorum. */
  loosens: z.boolean(),
  changes: z.array(z.object({ loosens: z.boolean(), says: z.string() })),
  /** As `pack check` finds them, in a pack that loads. */
  mistakes: z.array(z.string()),
  warnings: z.array(z.string()),
  /** The draft's own tests, those of other packs that it breaks, and the names of those that it removes or changes. */
  tests: z.array(testResultSchema),
  broken: z.array(testResultSchema),
  dropped: z.array(z.string()),
  /** Why it cannot be signed. Never set for one that only narrows. */
  refusal: z.string().nullable(),
});
export type AmendmentView = z.infer<typeof amendmentView>;
