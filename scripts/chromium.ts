import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import path from "node:path";
import { chromium } from "@playwright/test";

const NAMES = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable"];
const WINDOWS_ROOTS = ["PROGRAMFILES", "PROGRAMFILES(X86)", "LOCALAPPDATA"].flatMap((name) => process.env[name] ?? []);
const USUAL_PLACES = [
  "/usr/bin/chromium",
  "/opt/google/chrome/chrome",
  "/Applications/Chromium.app/Contents/MacOS/Chromium",
  "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
  ...WINDOWS_ROOTS.map((folder) => path.join(folder, "Google/Chrome/Application/chrome.exe")),
];

/** Keeps the browser from calling home during tests. */
export const chromiumFlags = [
  "--disable-gpu",
  "--disable-quic",
  "--no-first-run",
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
];

/** Ubuntu's `chromium-browser` may be a stub that only asks for a snap. On Windows, `--version` opens a window. */
function works(file: string): boolean {
  return existsSync(file) && (process.platform === "win32" || spawnSync(file, ["--version"]).status === 0);
}

export function findChromium(): string | undefined {
  const chosen = process.env.CHROMIUM_PATH;
  if (chosen && !works(chosen)) throw new Error(`CHROMIUM_PATH names ${chosen}, which does not run.`);
  const folders = (process.env.PATH ?? "").split(path.delimiter);
  const onPath = NAMES.flatMap((name) => folders.map((folder) => path.resolve(folder, name)));
  return chosen || [...onPath, ...USUAL_PLACES, chromium.executablePath()].find(works);
}

/** Chromium without the browser around the page, which spends a quarter less CPU time. Else the whole one. */
export function findLightChromium(): string | undefined {
  const shell = "/usr/bin/chromium-headless-shell";
  return !process.env.CHROMIUM_PATH && works(shell) ? shell : findChromium();
}
