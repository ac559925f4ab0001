import { grants } from "@/lib/constitution/constitution";
import type { Candidate } from "../candidate";
import type { Finding } from "../decision";

/** C-3. */
export function checkManifest({ role, binding, action: { tool }, runRecord: run }: Candidate): Finding[] {
  if (!role) return [{ rule: "C-3", effect: "deny", message: `No pack in force has the role ${run.role}.` }];
  if (!grants(role, tool)) {
    return [{ rule: "C-3", effect: "deny", message: `The manifest of the role ${role.name} does not grant ${tool}.` }];
  }
  if (binding?.tool) return [];
  return [{ rule: "C-3", effect: "hold", message: `No pack describes ${tool}, so what it does is not known.` }];
}
