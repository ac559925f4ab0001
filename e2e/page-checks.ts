import AxeBuilder from "@axe-core/playwright";
import { expect, type Page } from "@playwright/test";

const LOOKS = [
  { colorScheme: "light", width: 1440, height: 900 },
  { colorScheme: "dark", width: 375, height: 740 },
] as const;

/**
 * The page as it stands passes axe and fits the window: light on a desktop, and dark on a phone.
 * With `once`, for a page made of parts that others have shown sound, axe runs only on the phone.
 */
export async function expectSound(page: Page, axe: "twice" | "once" = "twice") {
  await expect(page.getByText("Loading…")).toHaveCount(0);
  for (const { colorScheme, ...size } of LOOKS) {
    await page.emulateMedia({ colorScheme });
    await page.setViewportSize(size);
    const where = `${page.url()}, ${colorScheme}`;
    expect.soft(await page.evaluate(() => document.documentElement.scrollWidth), where).toBeLessThanOrEqual(size.width);
    if (axe === "once" && colorScheme === "light") continue;
    // Otherwise axe also builds a selector for every node that passes.
    const checker = new AxeBuilder({ page }).setLegacyMode().options({ resultTypes: ["violations"] });
    const { violations } = await checker.analyze();
    expect
      .soft(
        violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`)),
        where,
      )
      .toEqual([]);
  }
}
