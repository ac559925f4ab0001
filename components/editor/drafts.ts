import { useSyncExternalStore } from "react";
import { z } from "zod";
import { DRAFTS, stored, storeIfAble } from "@/components/ui/storage";
import { sha256 } from "@/lib/base/hash";
import { MAX_PACK_CHARS } from "@/lib/base/limits";

// Drafts stay in this browser until sign-out. One that is replaced or reset is put aside, so no single act loses any typing.

const KEPT_ASIDE = 10;
/** The draft of the amendment dialog, which the Lab's Packs view shares. No pack can have this name. */
export const AMENDMENT = "(amendment)";

/** `base` names the pack's text that it was begun from. `at` is where a test was last added. */
const keptSchema = z.object({ text: z.string(), time: z.string(), base: z.string(), at: z.int().optional() });
const draftsSchema = z.object({ open: z.record(z.string(), keptSchema), aside: z.array(keptSchema) });
export type Kept = z.infer<typeof keptSchema>;
type Drafts = z.infer<typeof draftsSchema> & { unsaved?: boolean };

const NONE: Drafts = { open: {}, aside: [] };
const listeners = new Set<() => void>();
let known: { json: string | null; drafts: Drafts } = { json: null, drafts: NONE };

/** While the browser refuses to store them, what is in memory stands. */
function read(): Drafts {
  const json = stored(DRAFTS);
  if (json === known.json) return known.drafts;
  try {
    known = { json, drafts: draftsSchema.parse(JSON.parse(json ?? "")) };
  } catch {
    known = { json, drafts: NONE };
  }
  return known.drafts;
}

function write({ open, aside }: Drafts): void {
  const json = JSON.stringify({ open, aside });
  storeIfAble(DRAFTS, json);
  const now = stored(DRAFTS);
  known = { json: now, drafts: { open, aside, unsaved: now !== json } };
  for (const listener of listeners) listener();
}

function subscribe(listener: () => void): () => void {
  listeners.add(listener);
  addEventListener("storage", listener);
  return () => {
    listeners.delete(listener);
    removeEventListener("storage", listener);
  };
}

/** Also while the text has mistakes. */
export const packNameIn = (text: string): string | undefined =>
  /^(?:\{\s*)?["']?pack["']?: *["']?(\w[\w.-]{0,79})/m.exec(text)?.[1];

/** The text of a pack of this name that a draft would replace. */
export type Originals = (pack: string | undefined) => string | undefined;

export const originalsOn =
  (shelf: Record<string, string>): Originals =>
  (name = "") =>
    Object.hasOwn(shelf, name) ? shelf[name] : undefined;

const baseOf = (text: string, originals: Originals): string =>
  `${packNameIn(text) ?? ""} ${sha256(originals(packNameIn(text)) ?? "")}`;

function put(slot: string, kept: Kept | undefined, isAside: (text: string) => boolean): void {
  const { open, aside } = read();
  const { [slot]: old, ...others } = open;
  const leaves = old && old.text !== kept?.text && isAside(old.text) ? [old] : [];
  const rest = aside.filter(({ text }) => text !== kept?.text && text !== leaves[0]?.text);
  write({ open: kept ? { ...others, [slot]: kept } : others, aside: [...leaves, ...rest].slice(0, KEPT_ASIDE) });
}

/** Opens a text in a slot, and puts aside what was being edited there. */
export function openDraft(slot: string, text: string, originals: Originals): void {
  const kept = { text, time: new Date().toISOString(), base: baseOf(text, originals) };
  put(slot, kept, (old) => isWork(old, originals));
}

/** Changes the slot's draft of this pack or, if it holds none, opens the original with that change. */
export async function changeDraft(
  slot: string,
  pack: string,
  originals: Originals,
  change: (text: string) => Promise<[text: string, at: number]>,
): Promise<void> {
  const old = read().open[slot];
  const goesOn = old !== undefined && packNameIn(old.text) === pack && isWork(old.text, originals);
  const [text, at] = await change(goesOn ? old.text : (originals(pack) ?? ""));
  const kept = { text, at, time: new Date().toISOString(), base: goesOn ? old.base : baseOf(text, originals) };
  put(slot, kept, (other) => !goesOn && isWork(other, originals));
}

const isWork = (text: string, originals: Originals): boolean =>
  text.trim() !== "" && text !== originals(packNameIn(text));

export async function readPackFile(file: File): Promise<string> {
  if (file.size > MAX_PACK_CHARS) throw new Error(`${file.name} is over 1 MB, which is too large for a pack.`);
  return file.text();
}

export type Draft = {
  text: string;
  at?: number;
  /** It differs from what Reset gives. */
  isEdited: boolean;
  /** The pack that it would replace has changed since it was begun. */
  isStale: boolean;
  /** The browser would not store it. */
  isUnsaved: boolean;
  /** Other slots' drafts, and those that were put aside. The latest to be put aside is first. */
  others: Kept[];
  /** An edit, with the place to show if it was not typed. */
  set: (text: string, at?: number) => void;
  open: (text: string) => void;
  restore: (kept: Kept) => void;
  reset: () => void;
};

/** With no `start`, Reset goes back to the original of whichever pack is open. */
export function useDraft(slot: string, originals: Originals, start?: string): Draft {
  const { open, aside, unsaved = false } = useSyncExternalStore(subscribe, read, () => NONE);
  const { [slot]: kept, ...elsewhere } = open;
  const text = kept?.text ?? start ?? "";
  const name = packNameIn(text);
  const original = start ?? originals(name) ?? "";
  const isKept = (old: string): boolean => old !== start && isWork(old, originals);
  return {
    text,
    at: kept?.at,
    isEdited: text !== original,
    isStale: kept !== undefined && text !== original && kept.base !== baseOf(text, originals),
    isUnsaved: unsaved,
    others: [...aside, ...Object.values(elsewhere)].filter((other) => other.text !== text && isKept(other.text)),
    set(next, at) {
      const goesOn = kept && text !== original && packNameIn(next) === name;
      const base = goesOn ? kept.base : baseOf(next, originals);
      // Pasting another pack over a draft replaces it as a dropped file does.
      const isReplaced = (old: string): boolean =>
        isKept(old) && packNameIn(next) !== name && Math.abs(next.length - old.length) > 80;
      put(slot, { text: next, time: new Date().toISOString(), base, at }, isReplaced);
    },
    open: (next) => openDraft(slot, next, originals),
    restore: (other) => put(slot, other, isKept),
    reset() {
      if (start === undefined && original !== "") openDraft(slot, original, originals);
      else put(slot, undefined, isKept);
    },
  };
}

/** For a draft that has been signed. It is put aside, in case its motion does not carry. */
export function closeDraft(text: string): void {
  for (const [slot, kept] of Object.entries(read().open)) if (kept.text === text) put(slot, undefined, () => true);
}
