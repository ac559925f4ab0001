import { defineConfig } from "@playwright/test";
import { chromiumFlags, findChromium } from "./scripts/chromium";

export default defineConfig({
  testDir: "e2e",
  globalSetup: "./e2e/global-setup.ts",
  // Each test has a server of its own.
  fullyParallel: true,
  workers: 2,
  retries: 0,
  forbidOnly: true,
  reporter: "list",
  timeout: 300_000,
  expect: { timeout: 20_000 },
  use: {
    browserName: "chromium",
    // A spinner would be painted sixty times a second.
    contextOptions: { reducedMotion: "reduce" },
    actionTimeout: 60_000,
    launchOptions: { executablePath: findChromium(), args: chromiumFlags },
    // A film of every test costs much of a core. The trace keeps the DOM at each step, which CI would throw away.
    trace: { mode: process.env.CI ? "off" : "retain-on-failure", screenshots: false },
  },
});
