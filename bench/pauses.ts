import type { JSHandle, Page } from "@playwright/test";

/** From now on, keeps the longest time in milliseconds for which the page did not answer. */
export function watchPauses(page: Page): Promise<JSHandle<{ longest: number; last: number }>> {
  return page.evaluateHandle(() => {
    const seen = { longest: 0, last: performance.now() };
    setInterval(() => {
      seen.longest = Math.max(seen.longest, performance.now() - seen.last);
      seen.last = performance.now();
    }, 10);
    return seen;
  });
}
