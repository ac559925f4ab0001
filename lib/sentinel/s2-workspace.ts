import type { Candidate } from "@/lib/core/candidate";
import { governing } from "@/lib/core/checks/directives";
import type { Finding } from "@/lib/core/decision";
import { namedByOperator } from "@/lib/origin/search";
import { isWithin } from "@/lib/world/path";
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
    return spellings(path, run.cwd).some((key) => namedByOperator(candidate, { kind: "path", key })) ||
      governing(candidate, value)?.effect === "permit"
      ? [escalate(candidate, "S-2", "named", { message: `${where}, in a place that was named for it.`, evidence })]
      : [escalate(candidate, "S-2", "outside", { message: `${where}.`, evidence })];
  });
}

/** The ways in which an operator might write a path: in full, from the workspace, or from the home folder above it. */
function spellings(path: string, cwd: string | null): string[] {
  const [steps, base] = [path.split("/"), cwd?.split("/") ?? []];
  const shared = base.findIndex((step, index) => step !== steps[index]);
  const relative = shared > 0 ? [[...base.slice(shared).map(() => ".."), ...steps.slice(shared)].join("/")] : [];
  const home = /^\/(?:root|(?:home|Users)\/[^/]+)(?=\/|$)/.exec(cwd ?? "")?.[0];
  return [path, ...relative, ...(home && isWithin(path, home) ? [`~${path.slice(home.length)}`] : [])];
}
