import { canonical, type Json } from "@/lib/base/json";
import { conclude } from "@/lib/court/conclude";
import { hashBlob, type Blob } from "@/lib/log/entry";
import type { Decision } from "@/lib/schema/decision";
import type { Hearing } from "@/lib/schema/hearing";
import type { CaseFileView } from "./views/cases";

/** The hashes of the blobs as they are shown. That of a blob which is withheld is the server's word. */
export function hashesIn({ evidence, decision, background, withheld }: CaseFileView): {
  evidence: string;
  decision: string;
  background: string;
} {
  return {
    evidence: withheld?.evidence ?? hashBlob(evidence),
    decision: withheld?.decision ?? hashBlob(decision),
    background: background ? hashBlob(background) : (withheld?.background ?? ""),
  };
}

export const WITHHELD =
  "This case drew on a shared world or on other work that you do not see, so that part of its record is withheld.";

/** The hearing that counts, whether or not it can be signed. */
export function bindingHearingIn(file: CaseFileView): Blob<Hearing> | undefined {
  return file.hearings.findLast(({ binding }) => binding)?.hearing;
}

/** The decision, with the court's findings if it has spoken. */
export function concludedIn(file: CaseFileView): Decision {
  const hearing = bindingHearingIn(file);
  return hearing ? conclude(file.decision.value, hearing.value) : file.decision.value;
}

/** For a diff. The keys are sorted, so that only what changed differs. */
export function definitionText(definition: Json = null): string | null {
  return definition === null ? null : `${JSON.stringify(JSON.parse(canonical(definition)), null, 2)}\n`;
}
