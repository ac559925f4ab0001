import { useSyncExternalStore } from "react";

const LOCK = "countersign-lead-tab";
const listeners = new Set<() => void>();
let leading = false;
let resign: AbortController | undefined;

function setLeading(value: boolean): void {
  leading = value;
  for (const listener of listeners) listener();
}

/** The browser hands the lock to another tab when this one closes, crashes or signs out. */
function stand(): AbortController {
  const controller = new AbortController();
  const { signal } = controller;
  const lead = (): Promise<unknown> | undefined => {
    if (signal.aborted) return;
    setLeading(true);
    return new Promise((resolve) => signal.addEventListener("abort", resolve));
  };
  // There are no locks over plain HTTP, and no notifications either.
  if (isSecureContext) navigator.locks.request(LOCK, { signal }, lead).catch(() => null);
  return controller;
}

function subscribe(listener: () => void): () => void {
  listeners.add(listener);
  resign ??= stand();
  return () => {
    listeners.delete(listener);
    if (listeners.size > 0) return;
    resign?.abort();
    resign = undefined;
    leading = false;
  };
}

/** True in exactly one of this browser's signed-in tabs. */
export function useLeadTab(): boolean {
  return useSyncExternalStore(
    subscribe,
    () => leading,
    () => false,
  );
}
