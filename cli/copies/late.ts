import { reportOf } from "./report";
import type { CopyStore } from "./store";
import { keepUnsent } from "./unsent";
import { readWatch, saveWatch, settle, type Watch } from "./watch";

/**
 * Settles watches whose end was not seen: a call with no result yet, a job in the background, an undo that was killed.
 * The newest goes first, so that an older one is not blamed for it.
 */
export async function settleLate(store: CopyStore, names: string[], deadline: number): Promise<void> {
  const watches = names.flatMap((name): [string, Watch][] => {
    const watch = readWatch(store, name);
    return watch && !watch.dormant ? [[name, watch]] : [];
  });
  for (const [name, watch] of watches.sort(([, one], [, other]) => other.started - one.started)) {
    const { revision, texts, copy } = await settle(store, watch, deadline, { late: true });
    if (revision.changes.length > 0) {
      const changes = await reportOf(revision, texts, deadline);
      for (const { cause, ...source } of revision.sources)
        keepUnsent(store, { source, notice: { type: "changes", case: source.case, cause, changes } });
    }
    saveWatch(store, name, { ...watch, copy, started: revision.ended + 1, dormant: true });
  }
}

/**
 * Puts down to a call that left a job running the unsaved work that has been wiped since its turn ended. A person may
 * have done that, so this is only for when one names the call, and it raises no alarm.
 */
export async function settleAfterTurn(store: CopyStore, name: string, deadline: number): Promise<void> {
  const watch = readWatch(store, name);
  if (!watch?.dormant || !watch.outlasts) return;
  const { revision, copy } = await settle(store, watch, deadline, { late: true, lossesOnly: true });
  saveWatch(store, name, { ...watch, copy, started: revision.ended + 1 });
}
