import type { RefObject } from "react";
import { useKeys } from "./keys";

/** `j` and `k` move the focus through a list's links, so that Enter opens one as it would anywhere. */
export function useRowKeys(list: RefObject<HTMLElement | null>, enabled: boolean): void {
  const move = (step: number) => (): void => {
    const links = [...(list.current?.querySelectorAll("a") ?? [])];
    const at = links.findIndex((link) => link === document.activeElement);
    links[at < 0 ? 0 : at + step]?.focus();
  };
  useKeys(enabled ? { j: move(1), k: move(-1) } : {});
}
