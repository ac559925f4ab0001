import type { Constitution } from "@/lib/constitution/constitution";
import { decide } from "@/lib/core/decide";
import { proposalIn, type Evidence } from "@/lib/core/evidence";
import { SealedState } from "@/lib/core/seal";

/** The decision from sealed evidence alone. Unlike `replayCase`, it throws where a record is lacking. */
export const replay = (constitution: Constitution, evidence: Evidence) =>
  decide(constitution, new SealedState(evidence.reads), proposalIn(evidence)).decision;
