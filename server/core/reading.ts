import { withPrepared } from "@/lib/analysis/origin/prepared";
import { sameJson } from "@/lib/base/json";
import type { Transaction } from "@/lib/fold/transaction";
import type { Trace } from "@/lib/schema/records/memory";
import type { Context } from "../context";
import type { Reading, Received } from "../reader/read";
import { tracesIn } from "../redact";

/**
 * Reads a text, and runs the command that adds it to a run. It is redacted by the secrets that the run has met, so if
 * the command finds that there are more by now, it is read again. `run` is missing for the text that opens one.
 */
export async function writeReading<R extends Received, T>(
  { store, reader, identity }: Context,
  run: string | undefined,
  received: R,
  command: (tx: Transaction, reading: Reading<R>) => T,
): Promise<T> {
  for (let known = await store.recall((state) => tracesIn(state, run)), tries = 1; ; tries++) {
    const reading = await reader.read({ received, markerKey: identity.key.markerKey, known });
    const written = await withPrepared(reading.prepared, () =>
      store.write((tx): { met: Trace[] } | { value: T } => {
        tx.ready = reading.blob;
        const met = tracesIn(tx, run);
        // The second time, it knew all that the run had met when it arrived. So no stream of secrets can starve it.
        return tries > 1 || sameJson(met, known) ? { value: command(tx, reading) } : { met };
      }),
    );
    if ("value" in written) return written.value;
    known = written.met;
  }
}
