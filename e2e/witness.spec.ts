import { cp, rm } from "node:fs/promises";
import path from "node:path";
import { saved } from "./downloads";
import { expect, test } from "./fixtures";
import { expectSound } from "./page-checks";
import { joinByApi } from "./people-by-api";
import { button, openRun, region } from "./steps";

test.use({ embedded: true });

test("the browser raises an alarm when history is replaced, and none for an outage", async ({ page, deployment }) => {
  const [data, backup] = ["data", "backup"].map((name) => path.join(deployment.folder, name));
  const alarm = region(page, "Ledger alarm");
  const note = async () => (await fetch(`${deployment.url}/api/v1/checkpoint`)).text();
  const kept = () => page.evaluate(() => JSON.parse(localStorage.getItem("countersign-witness") ?? "{}").kept?.note);
  const owner = await joinByApi(page, deployment, "Owner");
  const key = await owner.agentKey("filesystem");
  await page.goto("/");
  await expect.poll(kept).toBe(await note());

  const older = Buffer.from(`${await page.evaluate(async () => (await fetch("/api/v1/export")).text())}\n`);
  await deployment.stop();
  await expect(page.getByText("Connection lost.")).toBeVisible();
  await cp(data, backup, { recursive: true });
  await deployment.start();
  await openRun(deployment, key, "What really happened");
  const earlier = await note();
  await page.reload();
  await expect.poll(kept).toBe(earlier);
  await expect(alarm).toHaveCount(0);

  await test.step("an older bundle is no alarm either", async () => {
    await page.goto("/verify");
    await button(page, "Use the one that this browser kept").click();
    await page.locator("input[type=file]").setInputFiles({ name: "b.jsonl", mimeType: "text/plain", buffer: older });
    await expect(region(page, "Verification")).toContainText("both are of one history");
  });

  // The old data folder, key included, grows another and longer history.
  await page.goto("about:blank");
  await deployment.stop();
  await rm(data, { recursive: true });
  await cp(backup, data, { recursive: true });
  await deployment.start();
  for (const instruction of ["Something else", "And more"]) await openRun(deployment, key, instruction);

  await test.step("refusing the proof is reported, and moves nothing", async () => {
    await page.route("**/api/v1/consistency?*", (route) => route.fulfill({ status: 503 }));
    await page.goto("/");
    await expect(page.getByText("The ledger could not be checked")).toBeVisible();
    expect(await kept()).toBe(earlier);
    await page.unrouteAll();
  });

  await page.reload();
  await expect(alarm).toContainText("history was rewritten");
  await page.goto("/roles");
  const evidence = JSON.parse(await saved(page, button(alarm, "Download both checkpoints")));
  expect(evidence).toMatchObject({ kind: "fork", earlier: { note: earlier }, later: { note: await note() } });
  await expectSound(page, "once");

  await button(alarm, "Dismiss").click();
  await button(page, "Dismiss the alarm").click();
  expect(await kept()).toBe(earlier);
  await page.getByLabel("I know why").check();
  await button(page, "Dismiss the alarm").click();
  await page.goto("/ledger?tab=checkpoints");
  await expect(region(page, "Kept by this browser")).toContainText("was dismissed");
  await expect(alarm).toHaveCount(0);
});
