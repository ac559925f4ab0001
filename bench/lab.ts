import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { chromium } from "@playwright/test";
import { chromiumFlags, findChromium } from "@/scripts/chromium.js";
import { writeSession } from "./session";

// Opens a 150 MB transcript in the Lab, and watches for the longest time that the page could not answer.

const FROZEN_MS = 250;

const folder = mkdtempSync(join(tmpdir(), "countersign-bench-"));
const flags = ["serve", "--json", "--port", "0", "--data", join(folder, "data")];
const server = spawn(process.execPath, ["bin/countersign.js", ...flags], { stdio: ["ignore", "pipe", "inherit"] });
const ready = once(createInterface(server.stdout), "line");
const browser = await chromium.launch({ executablePath: findChromium(), args: chromiumFlags });
try {
  const file = join(folder, "session.jsonl");
  const calls = writeSession(file, 150_000_000);
  const page = await browser.newPage();
  await page.goto(`${JSON.parse((await ready)[0]).url}/lab`);
  await page.getByText("Your transcripts", { exact: true }).click();
  const pauses = await page.evaluateHandle(() => {
    const seen = { longest: 0, last: performance.now() };
    setInterval(() => {
      seen.longest = Math.max(seen.longest, performance.now() - seen.last);
      seen.last = performance.now();
    }, 10);
    return seen;
  });

  const start = performance.now();
  await page.locator("input[type=file][multiple]").setInputFiles(file);
  await page.getByRole("region", { name: "This step" }).waitFor({ timeout: 900_000 });
  const seconds = (performance.now() - start) / 1000;
  const { longest } = await pauses.jsonValue();
  console.log(`${calls} calls in ${seconds.toFixed(0)} s. Longest pause of the page: ${longest.toFixed(0)} ms.`);
  if (longest > FROZEN_MS) process.exitCode = 1;
} finally {
  await browser.close();
  server.kill();
  await once(server, "close");
  rmSync(folder, { recursive: true });
}
