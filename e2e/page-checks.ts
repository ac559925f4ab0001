import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { expect, type Page, type Route } from "@playwright/test";
import type Axe from "axe-core";
import { pathOf } from "@/lib/client/client";

const AXE = readFileSync(createRequire(import.meta.url).resolve("axe-core/axe.min.js"), "utf8");
declare const axe: typeof Axe;

/** Loading axe takes longer than most checks, so a document gets it once. */
async function violationsOf(page: Page) {
  if (await page.evaluate(() => typeof axe === "undefined")) await page.evaluate(AXE);
  return page.evaluate(async () => {
    // Otherwise axe also builds a selector for every node that passes.
    const { violations } = await axe.run({ resultTypes: ["violations"] });
    return violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`));
  });
}

const LOOKS = [
  { colorScheme: "light", width: 1440, height: 900 },
  { colorScheme: "dark", width: 375, height: 740 },
] as const;

/**
 * The page as it stands passes axe and fits the window: light on a desktop, and dark on a phone.
 * With `once`, for a page made of parts that others have shown sound, axe runs only on the phone.
 */
export async function expectSound(page: Page, checks: "twice" | "once" = "twice") {
  await expect(page.getByText("Loading…")).toHaveCount(0);
  for (const { colorScheme, ...size } of LOOKS) {
    await page.emulateMedia({ colorScheme });
    await page.setViewportSize(size);
    const where = `${page.url()}, ${colorScheme}`;
    expect.soft(await page.evaluate(() => document.documentElement.scrollWidth), where).toBeLessThanOrEqual(size.width);
    if (checks === "once" && colorScheme === "light") continue;
    expect.soft(await violationsOf(page), where).toEqual([]);
  }
}

/** A tenth of what Web Vitals calls good. A line of text that pushes a page down scores more. */
export const SLIGHT_SHIFT = 0.01;

type Shift = PerformanceEntry & { value: number; sources: { node: Element | Text | null }[] };

const painted = (page: Page) =>
  page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));

/**
 * Loads a page until it shows a text, and adds up how far its content jumped meanwhile.
 * The API answers one request a frame, the newest first. So a quick machine paints all the states that a slow one does.
 */
export async function shiftOnLoad(page: Page, address: string, shows: RegExp) {
  const isRead = ({ pathname }: URL) => pathname.startsWith("/api/") && pathname !== pathOf("watch");
  const waiting: Route[] = [];
  let isHolding = true;
  const hold = (route: Route) => (isHolding ? void waiting.push(route) : route.fallback());
  await page.goto("about:blank");
  await page.route(isRead, hold);
  await page.goto(address);

  // Whether a font comes before the first paint depends on the machine, so counting starts after that.
  await page.evaluate(() => document.fonts.ready);
  await painted(page);
  const shifts = await page.evaluateHandle(() => {
    const seen: { value: number; moved: string }[] = [];
    new PerformanceObserver((list) => {
      for (const { value, sources } of list.getEntries() as Shift[]) {
        seen.push({ value, moved: sources.map(({ node }) => node?.textContent?.slice(0, 40)).join(" | ") });
      }
    }).observe({ type: "layout-shift" });
    return seen;
  });

  async function answerAll() {
    for (let route = waiting.pop(); route; route = waiting.pop()) {
      await route.fallback();
      await route.request().response();
      await painted(page);
    }
  }
  await expect(async () => {
    await answerAll();
    expect(await page.locator("body").innerText()).toMatch(shows);
    expect(await page.getByText("Loading…").count()).toBe(0);
    await painted(page);
    expect(waiting).toHaveLength(0);
  }).toPass({ intervals: [50], timeout: 60_000 });
  isHolding = false;
  await answerAll();

  const seen = await shifts.jsonValue();
  return { score: seen.reduce((sum, { value }) => sum + value, 0), seen };
}

/** Opens a page at the window's present size. Nothing on it may jump while it loads. */
export async function expectSteady(page: Page, address: string, shows: RegExp) {
  const { score, seen } = await shiftOnLoad(page, address, shows);
  expect.soft(score, `${address} shifted: ${JSON.stringify(seen)}`).toBeLessThan(SLIGHT_SHIFT);
}

/** At the window's present size, no text reaches past the edge of the page, or of a box that would cut it off unmarked. */
export async function expectFits(page: Page) {
  const cut = await page.evaluate(() =>
    [document.documentElement, ...document.querySelectorAll("main :not(svg, svg *, input, select, textarea)")]
      .filter((box) => {
        const { overflowX, textOverflow } = getComputedStyle(box);
        const cuts = box === document.documentElement || (overflowX !== "visible" && textOverflow !== "ellipsis");
        // A box that takes the focus is meant to be scrolled, and one of a pixel is for screen readers.
        return cuts && !box.hasAttribute("tabindex") && box.clientWidth > 1 && box.scrollWidth > box.clientWidth + 1;
      })
      .map((box) => `${box.tagName} ${box.className}: ${box.textContent?.slice(0, 60)}`),
  );
  expect.soft(cut, page.url()).toEqual([]);
}
