import type { Candidate } from "@/lib/core/candidate";
import { governing } from "@/lib/core/checks/directives";
import type { Finding } from "@/lib/core/decision";
import { namedByOperator } from "@/lib/origin/search";
import { escalate } from "./escalation";

export function checkWorkspace(candidate: Candidate): Finding[] {
  const { diff, runRecord: run } = candidate;
  return diff.files.flatMap(({ op, path, place }): Finding[] => {
    if (op === "read" || op === "run" || place === "workspace" || place === "scratch") return [];
    const evidence = { path, workspace: run.cwd };
    if (place === "unknown") {
      const message = `The run named no workspace, so ${path} may be outside it.`;
      return [escalate(candidate, "S-2", "unknown", { message, evidence })];
    }
    const where = `${path} is ${place === "repository" ? "in another repository" : "outside the workspace"}`;
    const value = { kind: "path", key: path } as const;
    return namedByOperator(candidate, value) || governing(candidate, value)?.effect === "permit"
      ? [escalate(candidate, "S-2", "named", { message: `${where}, in a place that was named for it.`, evidence })]
      : [escalate(candidate, "S-2", "outside", { message: `${where}.`, evidence })];
  });
}
