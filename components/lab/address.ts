import { useMemo, useSyncExternalStore } from "react";
import type { Variant } from "@/lib/lab/demo/demo";
import type { Mode } from "@/lib/lab/replay";

/** The view, as the URL holds it. Steps and runs count from 0 here, and from 1 in the URL. */
export type Address = {
  demo?: string;
  /** Shows one's own transcripts instead of a demo. */
  files: boolean;
  /** Shows the editor alone. */
  packs: boolean;
  /** The name of the files that the view is of. */
  of?: string;
  /** Sums those files up, as it does a folder. */
  recap: boolean;
  /** Which one of them is replayed. */
  log?: number;
  variant: Variant;
  /** Which runs are listed. */
  show?: string;
  run?: number;
  step?: number;
  lane: Mode;
  pack?: string;
  role?: string;
  edit: boolean;
  present: boolean;
  /** A demo's signatures. */
  signed?: string;
};

const indexIn = (text: string | null): number | undefined =>
  text !== null && /^[1-9]\d{0,8}$/.test(text) ? Number(text) - 1 : undefined;

export function readAddress(search: string): Address {
  const query = new URLSearchParams(search);
  const lane = query.get("lane");
  return {
    demo: query.get("demo") ?? undefined,
    files: query.has("files"),
    packs: query.has("packs"),
    of: query.get("of") ?? undefined,
    recap: query.has("recap"),
    log: indexIn(query.get("log")),
    variant: query.get("variant") === "twin" ? "twin" : "attack",
    show: query.get("show") ?? undefined,
    run: indexIn(query.get("run")),
    step: indexIn(query.get("step")),
    lane: lane === "direct" || lane === "stateless" ? lane : "stateful",
    pack: query.get("pack") ?? undefined,
    role: query.get("role") ?? undefined,
    edit: query.has("edit"),
    present: query.has("present"),
    signed: query.get("signed") ?? undefined,
  };
}

/** What is at its default is left out. */
export function hrefOf(address: Partial<Address>): string {
  const defaults = readAddress("");
  const query = new URLSearchParams();
  for (const name of Object.keys(defaults) as (keyof Address)[]) {
    const value = address[name];
    if (value === undefined || value === defaults[name]) continue;
    query.set(name, typeof value === "string" ? value : String(typeof value === "number" ? value + 1 : 1));
  }
  return query.size > 0 ? `/lab?${query.toString()}` : "/lab";
}

// Not the router's state, which lags a render behind and would drop steps while an arrow key is held.
const listeners = new Set<() => void>();

function subscribe(listener: () => void): () => void {
  listeners.add(listener);
  window.addEventListener("popstate", listener);
  return () => {
    listeners.delete(listener);
    window.removeEventListener("popstate", listener);
  };
}

function announce(): void {
  for (const listener of listeners) listener();
}

/** Changes part of the view, in place. */
export function adjust(change: Partial<Address>): void {
  history.replaceState(null, "", hrefOf({ ...readAddress(location.search), ...change }) + location.hash);
  announce();
}

/** Goes to another view, which Back undoes. */
export function visit(address: Partial<Address>): void {
  history.pushState(null, "", hrefOf(address));
  announce();
}

/** Undefined while the page is prerendered. */
export function useAddress(): Address | undefined {
  const search = useSyncExternalStore<string | undefined>(
    subscribe,
    () => location.search,
    () => undefined,
  );
  return useMemo(() => (search === undefined ? undefined : readAddress(search)), [search]);
}
