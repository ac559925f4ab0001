import type { EventOf } from "@/lib/ledger/event";
import { definitions, listedUpstreams, pinsOf } from "../records/upstreams";
import type { State } from "../state";

export function projectTool(state: State, event: EventOf<"tool.offered" | "tool.pinned">): void {
  if (event.type === "tool.pinned") return pinsOf(event.upstream).set(state, event.tool, event.hash);
  listedUpstreams.set(state, event.upstream, true);
  definitions.set(state, event.hash, event.blobs.definition);
}
