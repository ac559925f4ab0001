import { retractsAlone } from "@/lib/authority/needs";
import type { Someone } from "@/lib/authority/routing";
import { seesWithin } from "@/lib/authority/sight";
import type { HaltView } from "@/lib/client/views/governance";
import type { HaltRecord } from "@/lib/schema/records/governance";
import type { StateReader } from "@/lib/base/state";
import { personRef } from "@/lib/schema/records/people";
import { nameOfHalt } from "../../core/halt-name";

export function haltViewOf(state: StateReader, record: HaltRecord, reader: Someone): HaltView {
  // Everyone sees a halt over a role, and not everyone the case that brought it about.
  const halt = seesWithin(state, reader, { case: record.case }) ? record : { ...record, case: null };
  const { by, retracted, steering } = halt;
  return {
    ...halt,
    ...nameOfHalt(state, halt),
    steering: steering && {
      run: steering.run,
      passages: steering.flags.map(({ passage }) => ({ ...passage, seq: steering.seq })),
    },
    retractsAlone: retractsAlone(state, record)?.id ?? null,
    by: by === null ? null : personRef(state, by),
    retracted: retracted && { ...retracted, by: retracted.by.map((id) => personRef(state, id)) },
  };
}
