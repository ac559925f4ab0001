import type { AmendmentView } from "@/lib/client/views/governance";
import { Refusal } from "@/lib/errors";
import type { StateReader } from "@/lib/state/state";
import { compare } from "./amendment";
import { constitutionInForce } from "./in-force";
import { misspeltTools } from "./misspellings";
import { loadPack, type Pack } from "./pack";
import { suggest } from "./suggest";

export type Draft = { source: string; file?: string } | { remove: string };

/** Checks a draft against the constitution in force, and says what it would change. */
export function previewAmendment(state: StateReader, draft: Draft): AmendmentView {
  const present = constitutionInForce(state);
  const [name, pack]: [string, Pack | null] = "remove" in draft ? [draft.remove, null] : named(draft);
  const base = present.packs.get(name)?.hash ?? null;
  if (!pack && base === null) {
    throw new Refusal("not_found", `No pack "${name}" is in force. ${suggest(name, present.packs.keys())}`);
  }
  const amended = present.amended(name, pack);
  const changes = compare(present, amended, name);
  const warnings = pack ? misspeltTools(amended, pack) : [];
  return { pack: name, base, changes, warnings, loosens: changes.some((change) => change.loosens) };
}

function named({ source, file }: { source: string; file?: string }): [string, Pack] {
  const pack = loadPack(source, file);
  return [pack.name, pack];
}
