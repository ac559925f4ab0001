import { defineConfig } from "@playwright/test";
import { chromiumFlags, findLightChromium } from "./scripts/chromium";

export default defineConfig({
  testDir: "e2e",
  globalSetup: "./e2e/global-setup.ts",
  // Each test has a server of its own.
  fullyParallel: true,
  // A test often waits, so one worker more than two cores keeps them busy.
  workers: 3,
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
    launchOptions: { executablePath: findLightChromium(), args: chromiumFlags },
    // A trace copies the DOM at each step, which costs much of a core. To see one, run the test with `--trace on`.
    trace: "off",
  },
});
