import { useEffect, useState, type RefCallback } from "react";

/** What the banners above and the thumb bar below may cover, however low the window is. */
const COVERED_PX = 220;
const FOLDED = "[data-folded]";

/** `readOn` takes one step towards the end. */
export type Reading = { isRead: boolean; readOn: () => void };
type Marks = { args: RefCallback<HTMLElement>; end: RefCallback<HTMLElement> };

/**
 * Whether the end of the evidence has been on the screen since its `version` last changed, with no part of the arguments
 * folded away. `args` and `end` mark those places.
 */
export function useReading(version: string): Marks & { reading: Reading } {
  const [read, setRead] = useState<string>();
  const [args, markArgs] = useState<HTMLElement | null>(null);
  const [end, markEnd] = useState<HTMLElement | null>(null);
  useEffect(() => {
    if (!end) return;
    // Whatever lies above the window has been passed. The bottom is left out, as the thumb bar covers it.
    const sight = new IntersectionObserver(
      (seen) => seen.at(-1)?.isIntersecting && !args?.querySelector(FOLDED) && setRead(version),
      { rootMargin: "1000000px 0px -64px" },
    );
    const look = (): void => {
      sight.disconnect();
      sight.observe(end);
    };
    const folds = new MutationObserver(look);
    if (args) folds.observe(args, { subtree: true, childList: true, attributes: true });
    look();
    return () => [sight, folds].forEach((observer) => observer.disconnect());
  }, [args, end, version]);

  /** Less than a window, so that no line passes unseen. */
  function readOn(): void {
    const step = Math.max(innerHeight - COVERED_PX, innerHeight / 3);
    const fold = args?.querySelector<HTMLElement>(FOLDED);
    const top = fold?.getBoundingClientRect().top ?? Infinity;
    if (top > step) return scrollBy({ top: step });
    scrollBy({ top: top - innerHeight / 3 });
    fold?.click();
  }
  return { reading: { isRead: read === version, readOn }, args: markArgs, end: markEnd };
}
