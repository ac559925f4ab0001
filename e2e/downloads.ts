import { readFile } from "node:fs/promises";
import type { Locator, Page } from "@playwright/test";

/** Clicks something that saves a file, and reads the file. */
export async function saved(page: Page, from: Locator) {
  const [download] = await Promise.all([page.waitForEvent("download"), from.click()]);
  return readFile(await download.path(), "utf8");
}
