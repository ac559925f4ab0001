import { conclude } from "@/lib/core/conclude";
import type { Decision } from "@/lib/core/decision";
import type { Hearing } from "@/lib/court/hearing";
import type { Blob } from "@/lib/ledger/blob";
import type { CaseFileView } from "./views/cases";

/** The hearing that counts, whether or not it can be signed. */
export function bindingHearingIn(file: CaseFileView): Blob<Hearing> | undefined {
  return file.hearings.findLast(({ binding }) => binding)?.hearing;
}

/** The decision, with the court's findings if it has spoken. */
export function concludedIn(file: CaseFileView): Decision {
  const hearing = bindingHearingIn(file);
  return hearing ? conclude(file.decision.value, hearing.value) : file.decision.value;
}
