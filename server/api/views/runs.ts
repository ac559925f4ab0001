import type { StateReader } from "@/lib/base/state";
import type { RunView } from "@/lib/client/views/runs";
import type { RunRecord } from "@/lib/schema/records/runs";
import { whoseOf } from "./people";

export function runViewOf(state: StateReader, run: RunRecord): RunView {
  const { id, role, via, cwd, time, erased } = run;
  return { id, role, ...whoseOf(state, run), via, cwd, time, erased };
}
