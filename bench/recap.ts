import { spawnSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { chromium } from "@playwright/test";
import type { Recap } from "@/lib/lab/recap/recap";
import { chromiumFlags, findChromium } from "@/scripts/chromium";
import { claudeLog } from "@/test/claude-log";
import { inScratch } from "./scratch";
import { startGate } from "./servers";
import { watchPauses } from "./pauses";

// Recaps 500 sessions, on the command line and in the Lab. Memory must not follow their number, nor the page freeze.

const [FEW, MANY, CALLS] = [50, 500, 40];
const FROZEN_MS = 250;

function writeSessions(folder: string, sessions: number): string {
  for (let session = 0; session < sessions; session++) {
    const calls = Array.from({ length: CALLS - 2 }, (_, call) => {
      const row = (at: number): string => `export const total${session}x${call}x${at} = sum(items, ${at});`;
      const result = Array.from({ length: 50 }, (__, at) => row(at)).join("\n");
      return { command: `cat src/module${call}.ts`, result };
    });
    const risky = [{ command: "cat .env", result: `DB_PASSWORD=plum-Tree-${session}` }, `git branch -D old${session}`];
    const project = `project${session % 10}`;
    mkdirSync(join(folder, project), { recursive: true });
    writeFileSync(join(folder, project, `${session}.jsonl`), claudeLog([...calls, ...risky], { cwd: `/${project}` }));
  }
  return folder;
}

function onCommandLine(folder: string, sessions: number): number {
  const probe = `data:text/javascript,process.on("exit",()=>console.error(JSON.stringify(process.resourceUsage())))`;
  const command = ["--import", probe, "bin/countersign.js", "replay", folder, "--recap", "--json"];
  const { status, stdout, stderr } = spawnSync(process.execPath, command, { encoding: "utf8", maxBuffer: 1e8 });
  if (status !== 0 || (JSON.parse(stdout) as Recap).sessions !== sessions) throw new Error(`It failed: ${stderr}`);
  const { maxRSS, userCPUTime, systemCPUTime } = JSON.parse(stderr) as NodeJS.ResourceUsage;
  const seconds = ((userCPUTime + systemCPUTime) / 1e6).toFixed(0);
  console.log(`CLI, ${sessions} sessions: ${seconds} s of CPU time, peak ${((maxRSS * 1024) / 1e6).toFixed(0)} MB.`);
  return maxRSS;
}

async function inLab(url: string, folder: string): Promise<void> {
  const browser = await chromium.launch({ executablePath: findChromium(), args: chromiumFlags });
  try {
    const page = await browser.newPage();
    page.setDefaultTimeout(900_000);
    await page.goto(`${url}/lab?files=1`);
    await page.getByLabel("Choose a folder").setInputFiles(folder);
    const start = performance.now();
    const since = (): string => ((performance.now() - start) / 1000).toFixed(0);
    const pauses = await watchPauses(page);
    await page.getByRole("heading", { level: 3 }).first().waitFor();
    const first = since();
    await page.getByText(new RegExp(`^${MANY} sessions made`)).waitFor();
    const { longest } = await pauses.jsonValue();
    console.log(`Lab: first findings in ${first} s, all in ${since()} s. Longest pause: ${longest.toFixed(0)} ms.`);
    if (longest > FROZEN_MS) process.exitCode = 1;
  } finally {
    await browser.close();
  }
}

await inScratch(async (scratch) => {
  const many = writeSessions(join(scratch, "many"), MANY);
  const base = onCommandLine(writeSessions(join(scratch, "few"), FEW), FEW);
  if (onCommandLine(many, MANY) > 1.5 * base) process.exitCode = 1;
  const gate = await startGate(join(scratch, "data"), undefined, { pages: true });
  try {
    await inLab(gate.url, many);
  } finally {
    await gate.stop();
  }
});
