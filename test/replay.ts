import { analyse } from "@/lib/analysis/analyse";
import { RecordedState } from "@/lib/base/recorder";
import { judge } from "@/lib/judge/judge";
import type { Constitution } from "@/lib/policy/constitution";
import { proposalIn, type Evidence } from "@/lib/schema/evidence";

/** The decision from recorded evidence alone. Unlike `replayCase`, it throws where a record is lacking. */
export function replay(constitution: Constitution, evidence: Evidence) {
  const [state, proposal] = [new RecordedState(evidence.reads), proposalIn(evidence)];
  return judge(constitution, state, proposal, analyse(constitution, state, proposal));
}
