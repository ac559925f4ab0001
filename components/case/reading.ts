import { useCallback, useState, type RefCallback } from "react";

/** Whether the end of the evidence has been on the screen since its `version` last changed. `end` marks that place. */
export function useReading(version: string): { isRead: boolean; end: RefCallback<HTMLElement> } {
  const [read, setRead] = useState<string>();
  const end = useCallback(
    (marker: HTMLElement) => {
      // Whatever lies above the window has been passed. The bottom is left out, as the thumb bar covers it.
      const observer = new IntersectionObserver(
        (seen) => seen.some((each) => each.isIntersecting) && setRead(version),
        {
          rootMargin: "1000000px 0px -64px",
        },
      );
      observer.observe(marker);
      return () => observer.disconnect();
    },
    [version],
  );
  return { isRead: read === version, end };
}

/** What the banners above and the thumb bar below may cover, however low the window is. */
const COVERED_PX = 220;

/** Less than a window, so that no line passes unseen. */
export function pageDown(): void {
  scrollBy({ top: Math.max(innerHeight - COVERED_PX, innerHeight / 3) });
}
