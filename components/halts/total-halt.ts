import { useAnswer } from "@/components/api/queries";
import type { HaltView } from "@/lib/client/views/governance";

/** The standing halt over everything, if there is one. */
export function useTotalHalt(): HaltView | undefined {
  return useAnswer("listHalts").data?.halts.find(({ scope }) => scope.kind === "all");
}
