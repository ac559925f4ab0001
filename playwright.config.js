import { defineConfig } from "@playwright/test";
import { chromiumFlags, findChromium } from "./scripts/chromium.js";

export default defineConfig({
  testDir: "e2e",
  workers: 1,
  retries: 0,
  forbidOnly: true,
  reporter: "list",
  timeout: 180_000,
  expect: { timeout: 20_000 },
  use: {
    browserName: "chromium",
    actionTimeout: 60_000,
    launchOptions: { executablePath: findChromium(), args: chromiumFlags },
    // A film of every test costs much of a core. The trace keeps the DOM at each step.
    trace: { mode: "retain-on-failure", screenshots: false },
  },
});
