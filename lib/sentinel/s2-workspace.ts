import type { Candidate } from "@/lib/core/candidate";
import type { Finding } from "@/lib/core/decision";

export function checkWorkspace({ diff, runRecord: run }: Candidate): Finding[] {
  return diff.files.flatMap(({ op, path, place }): Finding[] => {
    if (op === "read" || place === "workspace" || place === "scratch") return [];
    const finding = { rule: "S-2", evidence: { path, workspace: run.cwd } };
    return place === "outside"
      ? [{ ...finding, effect: "deny", message: `${path} is outside the workspace.` }]
      : [{ ...finding, effect: "hold", message: `The run named no workspace, so ${path} may be outside it.` }];
  });
}
