"use client";

import { useSyncExternalStore, type ReactNode } from "react";
import { Modal, Outcome } from "./modal";

/** What a dialog had still to say when the row that it belonged to went away. */
type Remains = { title: string; lead: string; body: ReactNode };

let remains: Remains | undefined;
const watchers = new Set<() => void>();

export function leaveBehind(next: Remains | undefined): void {
  remains = next;
  for (const changed of watchers) changed();
}

function watch(changed: () => void): () => void {
  watchers.add(changed);
  return () => watchers.delete(changed);
}

/** Mounted once, above every page. */
export function LeftBehind(): ReactNode {
  const shown = useSyncExternalStore(
    watch,
    () => remains,
    () => undefined,
  );
  if (!shown) return null;
  return (
    <Modal title={shown.title} lead={shown.lead} open onOpenChange={() => undefined}>
      <Outcome close={() => leaveBehind(undefined)}>{shown.body}</Outcome>
    </Modal>
  );
}
