import { z } from "zod";

/** How one of a pack's tests went. It passed if it has no failure. */
export const testResultSchema = z.object({
  pack: z.string(),
  name: z.string(),
  line: z.int(),
  passed: z.boolean(),
  /** `laxer`: the gate stopped less than was expected, or may have. */
  failures: z.array(z.object({ line: z.int(), message: z.string(), laxer: z.boolean() })),
});
export type TestResult = z.infer<typeof testResultSchema>;

export function describeResults(results: readonly TestResult[]): string {
  const failed = results.filter(({ passed }) => !passed).length;
  const all = results.length;
  if (all === 0) return "The pack has no tests.";
  if (failed > 0) return `${failed} of ${all} ${all === 1 ? "test" : "tests"} ${failed === 1 ? "fails" : "fail"}.`;
  return all === 1 ? "Its 1 test passes." : `All ${all} tests pass.`;
}
