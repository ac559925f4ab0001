import { summaryOf } from "@/lib/constitution/cel/expression";
import type { Candidate } from "../candidate";
import type { Finding } from "../decision";

export function checkInvariants({ binding, after, diff, failure, variables }: Candidate): Finding[] {
  if (failure !== undefined) {
    return [{ rule: "world", effect: "deny", message: `What this would change cannot be worked out: ${failure}.` }];
  }
  const onlyReads = binding?.tool?.kind === "read" && diff.world.length === 0;
  if (!binding || !after || onlyReads) return [];
  return binding.invariants.flatMap(({ id, must, because, holds }): Finding[] => {
    const finding = { rule: id, effect: "deny", evidence: { must } } as const;
    try {
      return holds(variables, after, diff.world) ? [] : [{ message: because, ...finding }];
    } catch (error) {
      return [{ message: `This invariant could not be checked (${summaryOf(error)}): ${because}`, ...finding }];
    }
  });
}
