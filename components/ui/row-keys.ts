import { useEffect, type RefObject } from "react";

const STEPS: Record<string, number | undefined> = { j: 1, k: -1 };

/** `j` and `k` move the focus through a list's links, so that Enter opens one as it would anywhere. */
export function useRowKeys(list: RefObject<HTMLElement | null>, enabled: boolean): void {
  useEffect(() => {
    if (!enabled) return;
    function onKeyDown(event: KeyboardEvent): void {
      const step = STEPS[event.key];
      const typing = event.target instanceof Element && event.target.closest("input, textarea, select, [role=dialog]");
      if (!step || typing || event.ctrlKey || event.metaKey || event.altKey) return;
      const links = [...(list.current?.querySelectorAll("a") ?? [])];
      const at = links.findIndex((link) => link === document.activeElement);
      links[at < 0 ? 0 : at + step]?.focus();
    }
    document.addEventListener("keydown", onKeyDown);
    return () => document.removeEventListener("keydown", onKeyDown);
  }, [list, enabled]);
}
