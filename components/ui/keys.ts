import { useEffect, useEffectEvent, useSyncExternalStore } from "react";
import { stored } from "./storage";

const SWITCH = "single-key-shortcuts";
const SEQUENCE_MS = 1500;
/** Only a key that moves through a list or a film may act while it is held down. */
const MOVES = ["j", "k", "ArrowLeft", "ArrowRight"];
const TYPED_IN = "input:not([type=checkbox]), textarea, select, [contenteditable]";

const areOn = (): boolean => stored(SWITCH) !== "off";

function watchSwitch(changed: () => void): () => void {
  addEventListener("storage", changed);
  return () => removeEventListener("storage", changed);
}

/** Speech input and a stray hand press letters too, so WCAG 2.1.4 asks for a way to turn them off. */
export function useKeysAreOn(): boolean {
  return useSyncExternalStore(watchSwitch, areOn, () => true);
}

export function switchKeys(on: boolean): void {
  localStorage.setItem(SWITCH, on ? "on" : "off");
  // The browser tells only the other tabs.
  dispatchEvent(new Event("storage"));
}

function isForThePage({ key, target, repeat, ctrlKey, metaKey, altKey }: KeyboardEvent): boolean {
  const owners = key === " " ? `${TYPED_IN}, input, button, summary` : TYPED_IN;
  if (target instanceof Element && target.closest(owners)) return false;
  if (ctrlKey || metaKey || altKey || document.querySelector("[role=dialog]")) return false;
  return (!repeat || MOVES.includes(key)) && (key.length > 1 || areOn());
}

/** Shortcuts by key, such as `j`, or `g i` for one after `g`. None fires in a field or behind a dialog. */
export function useKeys(actions: Record<string, (() => void) | undefined>): void {
  const act = useEffectEvent((event: KeyboardEvent, keys: string) => {
    const action = actions[keys];
    if (!action) return;
    event.preventDefault();
    action();
  });
  useEffect(() => {
    let ledAt = -Infinity;
    function onKeyDown(event: KeyboardEvent): void {
      const isLed = event.timeStamp - ledAt < SEQUENCE_MS;
      ledAt = -Infinity;
      if (!isForThePage(event)) return;
      if (event.key === "g") ledAt = event.timeStamp;
      act(event, isLed ? `g ${event.key}` : event.key);
    }
    // On the way down, while the dialog that Escape is about to close is still there.
    addEventListener("keydown", onKeyDown, true);
    return () => removeEventListener("keydown", onKeyDown, true);
  }, []);
}
