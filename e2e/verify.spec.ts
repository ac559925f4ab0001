import { createHash } from "node:crypto";
import { cp, readFile, rm, writeFile } from "node:fs/promises";
import path from "node:path";
import type { Locator, Page } from "@playwright/test";
import { expect, test } from "./fixtures";
import { expectSound } from "./page-checks";
import { button, createAgentKey, join, openRun, region } from "./steps";

async function saved(page: Page, from: Locator) {
  const [download] = await Promise.all([page.waitForEvent("download"), from.click()]);
  return readFile(await download.path(), "utf8");
}

const choose = (page: Page, text: string) =>
  page
    .locator("input[type=file]")
    .setInputFiles({ name: "b.jsonl", mimeType: "text/plain", buffer: Buffer.from(text) });

test("an auditor leaves with a bundle and a report that a stranger can check", async ({
  page,
  deployment,
  newPerson,
}) => {
  await join(page, deployment.setupLink, "Owner");
  const agent = await openRun(deployment, await createAgentKey(page, "filesystem"));
  await agent.call("list_allowed_directories", {}, "here");
  const held = await agent.overwrite("<img src=x>\u202e.txt", "before", "after");
  await page.goto(`/cases/${held.id}`);
  await button(page, /^Approve/).click();
  await expect.poll(async () => (await agent.client.call("getCase", { id: held.id })).status).toBe("allowed");

  await page.goto("/verify?tool=write_file");
  await expect(region(page, "Verification")).toContainText("only vouches for itself");
  const bundle = await saved(page, button(page, "Download the bundle"));
  const html = await saved(page, button(page, "Download the report"));
  expect(html).toContain(createHash("sha256").update(bundle).digest("hex"));

  const stranger = await newPerson();
  await test.step("the command line writes the same report, which shows an agent's text as text", async () => {
    await writeFile(path.join(deployment.folder, "b.jsonl"), bundle);
    expect(await deployment.cli("report", "b.jsonl", "--out", "b.jsonl")).toMatchObject({ code: 2 });
    expect(await deployment.cli("report", "b.jsonl", "--out", "r.html")).toMatchObject({ code: 0 });
    expect(await readFile(path.join(deployment.folder, "r.html"), "utf8")).toBe(html);
    await stranger.setContent(html);
    await expect(stranger.getByRole("row", { name: held.id })).toContainText(/<img src=x>.*U\+202E.*Approved by Owner/);
  });

  const verdict = region(stranger, "Verification");
  await test.step("a stranger checks it against a key, and nothing is sent", async () => {
    const calls: string[] = [];
    stranger.context().on("request", (request) => request.url().includes("/api/") && calls.push(request.url()));
    await stranger.goto("/verify");
    await stranger.getByLabel("Server’s key").fill((await agent.client.call("getKeys")).vkey);
    await choose(stranger, bundle);
    await expect(verdict).toContainText("It was held to what was given: the server’s key.");
    await expect(verdict.getByRole("listitem").filter({ hasText: "No first owner" })).toContainText("Not proven");
    await expectSound(stranger);
    expect(calls).toEqual([]);
  });

  await test.step("a changed name is shown at its place", async () => {
    await choose(stranger, bundle.replace('"Owner"', '"Other"'));
    await expect(verdict).toContainText("The record breaks at entry");
    await expect(region(stranger, "Where it stopped")).toContainText('"name":"Other"');
    expect(await saved(stranger, button(stranger, "Download the report"))).toContain("FAILED verification");
    await expectSound(stranger, "once");
  });

  await test.step("the tamper demo is refused at each step", async () => {
    await stranger.goto("/verify?demo=tamper");
    await expect(verdict).toContainText("The record is whole");
    await button(stranger, "Alter the instruction for me").click();
    await expect(verdict).toContainText("Entry 6 does not link to entry 5");
    await expectSound(stranger);
    await button(stranger, "Re-link the chain").click();
    await expect(verdict).toContainText("do not give the root");
    await button(stranger, "Sign it again").click();
    await expect(verdict).toContainText("only vouches for itself");
    await button(stranger, "against the earlier checkpoint").click();
    await expect(verdict).toContainText("History was rewritten");
  });

  await test.step("a download that hangs can be cancelled", async () => {
    await page.context().route("**/api/v1/export", () => undefined);
    await page.goto("/verify?all");
    await button(page, "Cancel").click();
    await expect(page.getByText("Cancelled, so nothing was proved.")).toBeVisible();
  });

  await test.step("the ledger is searched by case and type, and by hash", async () => {
    await page.goto("/ledger?type=case.signed");
    await page.getByLabel("Find an entry").fill(held.id);
    await button(page, "Find").click();
    await expect(page).toHaveURL(`/ledger?case=${held.id}&type=case.signed`);
    const blocks = page.getByRole("list", { name: "Entries, newest first" }).getByRole("link");
    await expect(blocks).toHaveText([/Case signed/]);
    const [hash] = /[0-9a-f]{10}…/.exec(await blocks.innerText())!;
    await page.goto(`/ledger?hash=${hash.slice(0, -1)}`);
    await expect(blocks).toHaveText([/Case signed/]);
  });
});

test("the browser raises an alarm when history is replaced, and none for an outage", async ({ page, deployment }) => {
  const [data, backup] = ["data", "backup"].map((name) => path.join(deployment.folder, name));
  const alarm = region(page, "Ledger alarm");
  const note = async () => (await fetch(`${deployment.url}/api/v1/checkpoint`)).text();
  const kept = () => page.evaluate(() => JSON.parse(localStorage.getItem("countersign-witness") ?? "{}").kept?.note);
  await join(page, deployment.setupLink, "Owner");
  const key = await createAgentKey(page, "filesystem");

  await deployment.stop();
  await expect(page.getByText("Connection lost.")).toBeVisible();
  await cp(data, backup, { recursive: true });
  await deployment.start();
  await openRun(deployment, key, "What really happened");
  const earlier = await note();
  await page.reload();
  await expect.poll(kept).toBe(earlier);
  await expect(alarm).toHaveCount(0);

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
  const evidence = JSON.parse(await saved(page, button(alarm, "Download the evidence")));
  expect(evidence).toMatchObject({ kind: "fork", earlier: { note: earlier }, later: { note: await note() } });
  await expectSound(page, "once");

  await button(alarm, "Dismiss").click();
  await button(page, "Dismiss the alarm").click();
  expect(await kept()).toBe(earlier);
  await page.getByLabel("I know why").check();
  await button(page, "Dismiss the alarm").click();
  await page.goto("/ledger");
  await expect(region(page, "Kept by this browser")).toContainText("was dismissed");
  await expect(alarm).toHaveCount(0);
});
