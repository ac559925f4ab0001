import type { HaltView } from "@/lib/client/views/governance";
import type { HaltRecord } from "@/lib/schema/records/governance";
import type { StateReader } from "@/lib/base/state";
import { nameOfHalt } from "../../core/halt-name";
import { personRef } from "./people";

export function haltViewOf(state: StateReader, halt: HaltRecord): HaltView {
  const { by, retracted, steering } = halt;
  return {
    ...halt,
    ...nameOfHalt(state, halt),
    steering: steering && {
      run: steering.run,
      passages: steering.flags.map(({ passage }) => ({ ...passage, seq: steering.seq })),
    },
    by: by === null ? null : personRef(state, by),
    retracted: retracted && { ...retracted, by: retracted.by.map((id) => personRef(state, id)) },
  };
}
