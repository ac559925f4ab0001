import { join } from "node:path";
import type { Notice } from "@/lib/client/agent-run";
import { namesIn } from "./folder";
import type { CaseAddress } from "./history";
import type { CopyStore } from "./store";

// Changes that the server has yet to hear of, and that no session's journal holds.

type Unsent = { source: CaseAddress; notice: Extract<Notice, { type: "changes" }> };

export function keepUnsent(store: CopyStore, unsent: Unsent): void {
  const { source, notice } = unsent;
  store.write(`unsent/${Date.now()}.${source.agent}.${encodeURIComponent(source.case)}.${notice.changes.hash}`, unsent);
}

/** Oldest first. Each stays until `send` has returned. With `agent`, only those of that key's cases. */
export async function drainUnsent(
  store: CopyStore,
  send: (unsent: Unsent) => Promise<void> | void,
  agent = "",
): Promise<void> {
  for (const name of namesIn(join(store.folder, "unsent")).filter((one) => one.includes(`.${agent}`))) {
    const unsent = store.read(`unsent/${name}`) as Unsent | undefined;
    if (unsent) await send(unsent);
    store.remove(`unsent/${name}`);
  }
}
