import type { Candidate } from "@/lib/core/candidate";
import type { Finding } from "@/lib/core/decision";
import { isJsonObject } from "@/lib/encoding/json";
import { DEFAULT_BULK } from "@/lib/limits";
import { isOwnRemoval } from "@/lib/world/made";
import { escalate } from "./escalation";
import { MAX_FINDINGS } from "./outgoing";

export const BACKUP_CONDITION = "A backup of everything that this changes exists.";

export function checkDestruction(candidate: Candidate): Finding[] {
  return [
    ...losses(candidate).map((message) => escalate(candidate, "S-4", "destroys", { message })),
    ...bulk(candidate),
  ];
}

function losses({ binding, diff, state, run }: Candidate): string[] {
  const deleted = diff.files.filter((file) => file.op === "delete");
  const removed = diff.world.filter((change) => change.op === "remove");
  const lost = deleted.filter((file) => !file.own && file.existed !== false);
  const says = lost.slice(0, MAX_FINDINGS).map(({ path }) => `This deletes ${path}, which the run did not make.`);
  if (binding?.tool?.kind !== "destroy" || says.length > 0) return says;
  // Only the world can show that all that goes was the run's own, and a tool with no such effects shows nothing.
  const shown = deleted.length + removed.length > 0;
  return shown && removed.every((change) => isOwnRemoval(state, run, binding.pack.name, change))
    ? []
    : ["This destroys data."];
}

function bulk(candidate: Candidate): Finding[] {
  const { binding, diff, targets } = candidate;
  const kind = binding?.tool?.kind;
  if (!binding || (kind !== "write" && kind !== "destroy" && kind !== "execute")) return [];
  const changed = diff.files.filter(({ op, own, existed }) => !/read|run|mkdir/.test(op) && !own && existed !== false);
  const folder = changed.find((file) => file.op === "delete" && file.folder);
  const replaced = diff.world.filter(({ op, before }) => op !== "add" && before !== undefined);
  const members = replaced.map(({ path, before }) =>
    path.length === 1 && isJsonObject(before) ? Object.keys(before).length : 1,
  );
  const count = Math.max(
    changed.length,
    members.reduce((sum, one) => sum + one, 0),
    targets.filter((target) => !target.inMessage).length,
  );
  const limit = Math.min(
    binding.pack.source.bulk ?? DEFAULT_BULK,
    ...binding.packs.flatMap(({ source }) => source.bulk ?? []),
  );
  if (!folder && count < limit) return [];
  const message = folder ? `This deletes the whole folder ${folder.path}.` : `This changes ${count} things at once.`;
  return [escalate(candidate, "S-4", "bulk", { message, condition: BACKUP_CONDITION })];
}
