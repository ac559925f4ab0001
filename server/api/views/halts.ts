import { retractsAlone } from "@/lib/authority/needs";
import type { Someone } from "@/lib/authority/routing";
import { insightInto, seesHalt, seesWithin } from "@/lib/authority/sight";
import { passagesShown } from "@/lib/authority/withhold";
import type { HaltView } from "@/lib/client/views/governance";
import { scopeKey, type HaltScope } from "@/lib/schema/halt";
import { agents, runs } from "@/lib/schema/records/runs";
import { halts, standingHalts, type HaltRecord } from "@/lib/schema/records/governance";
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
      passages: passagesShown(
        steering.flags.map(({ passage }) => ({ ...passage, seq: steering.seq })),
        insightInto(state, reader, steering.run),
      ),
    },
    others: othersOver(state, record)
      .filter((other) => seesHalt(state, reader, other))
      .map((other) => ({ id: other.id, title: nameOfHalt(state, other).title })),
    retractsAlone: retractsAlone(state, record)?.id ?? null,
    by: by === null ? null : personRef(state, by),
    retracted: retracted && { ...retracted, by: retracted.by.map((id) => personRef(state, id)) },
  };
}

/** The standing halts over the same scope, or over one that holds it. */
function othersOver(state: StateReader, { id, scope }: HaltRecord): HaltRecord[] {
  const run = scope.kind === "run" ? runs.get(state, scope.name) : undefined;
  const agent = scope.kind === "agent" ? agents.get(state, scope.name) : run && agents.get(state, run.agent);
  const over: HaltScope[] = [scope, { kind: "all" }];
  if (agent) over.push({ kind: "agent", name: agent.id }, { kind: "role", name: run?.role ?? agent.role });
  const standing = [...new Set(over.map(scopeKey))].flatMap((key) => standingHalts.get(state, key) ?? []);
  return halts.requireAll(
    state,
    standing.flatMap((other) => (other.id === id ? [] : other.id)),
  );
}
