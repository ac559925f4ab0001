import type { Candidate } from "@/lib/core/candidate";
import type { Finding } from "@/lib/core/decision";

export function checkDestruction({ binding, diff }: Candidate): Finding[] {
  const deleted = diff.files.filter((file) => file.op === "delete");
  if (deleted.length === 0 && binding?.tool?.kind === "destroy") {
    return [{ rule: "S-4", effect: "hold", message: "This destroys data." }];
  }
  return deleted
    .filter((file) => !file.own && file.existed !== false)
    .map(({ path }) => ({ rule: "S-4", effect: "hold", message: `This deletes ${path}, which the run did not make.` }));
}
