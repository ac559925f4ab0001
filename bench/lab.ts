import { join } from "node:path";
import { chromium, type Page } from "@playwright/test";
import { chromiumFlags, findChromium } from "@/scripts/chromium";
import { inScratch } from "./scratch";
import { startGate } from "./servers";
import { writeTranscript } from "./transcript";
import { watchPauses } from "./pauses";

// Opens a 150 MB transcript in the Lab, and watches for the longest time that the page could not answer.

const FROZEN_MS = 250;

async function measure(page: Page, url: string, folder: string): Promise<void> {
  const file = join(folder, "session.jsonl");
  const calls = writeTranscript(file, 150_000_000);
  await page.goto(`${url}/lab`);
  await page.getByRole("link", { name: "What did my agents do?" }).click();
  const pauses = await watchPauses(page);

  const start = performance.now();
  await page.locator("input[type=file][multiple]").setInputFiles(file);
  await page.getByRole("region", { name: "This step" }).waitFor({ timeout: 900_000 });
  const seconds = (performance.now() - start) / 1000;
  const { longest } = await pauses.jsonValue();
  console.log(`${calls} calls in ${seconds.toFixed(0)} s. Longest pause of the page: ${longest.toFixed(0)} ms.`);
  if (longest > FROZEN_MS) process.exitCode = 1;
}

await inScratch(async (folder) => {
  const gate = await startGate(join(folder, "data"), undefined, { pages: true });
  const browser = await chromium.launch({ executablePath: findChromium(), args: chromiumFlags });
  try {
    await measure(await browser.newPage(), gate.url, folder);
  } finally {
    await browser.close();
    await gate.stop();
  }
});
