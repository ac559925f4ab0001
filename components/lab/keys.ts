import { useEffect, useEffectEvent } from "react";

/** Single-key shortcuts. A key that the focused control has a use for is left to it. */
export function useKeys(actions: Record<string, (() => void) | undefined>): void {
  const onKeyDown = useEffectEvent((event: KeyboardEvent) => {
    const action = actions[event.key];
    const owners = `input, textarea, select${event.key === " " ? ", button, summary" : ""}`;
    const isTaken = event.target instanceof Element && event.target.closest(owners) !== null;
    if (!action || isTaken || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    action();
  });
  useEffect(() => {
    const listener = (event: KeyboardEvent): void => onKeyDown(event);
    document.addEventListener("keydown", listener);
    return () => document.removeEventListener("keydown", listener);
  }, []);
}
