import { createHash } from "node:crypto";
import { readFile, writeFile } from "node:fs/promises";
import path from "node:path";
import type { Page } from "@playwright/test";
import { saved } from "./downloads";
import { expect, test } from "./fixtures";
import { expectSound } from "./page-checks";
import { signInByApi } from "./people-by-api";
import { button, join, region, snippet } from "./steps";
import { liveThreeQuarters } from "./three-quarters";

test.use({ started: false, embedded: true });

const choose = (page: Page, text: string) =>
  page
    .locator("input[type=file]")
    .setInputFiles({ name: "b.jsonl", mimeType: "text/plain", buffer: Buffer.from(text) });

test("an auditor shows last quarter's destructive actions, who approved them, and that the record is whole", async ({
  page,
  deployment,
  newPerson,
}) => {
  test.slow();
  const past = await liveThreeQuarters(deployment);
  await deployment.start();
  const owner = await signInByApi(deployment.url, past.owner);
  const { vkey } = await owner.client.call("getKeys");
  await join(page, `/join#${await owner.invite("auditor")}`, "Ada");

  await test.step("three clicks list them, each with its signer", async () => {
    const rows = page.getByRole("list", { name: "Cases found" }).getByRole("link");
    await page.getByRole("navigation", { name: "Pages" }).getByRole("link", { name: "Search" }).click();
    await expect(page.getByText("10 cases in all")).toBeVisible();
    await button(page, "Last quarter").click();
    await page.getByLabel("Destructive only").click();
    await expect(rows).toHaveText([
      /Purge the old invoices.*Approved by AmirRan/,
      /Purge the payroll.*Rejected by AmirDid not run/,
      /Purge <img src=x>U\+202E.*Approved by OlgaRan/,
    ]);
    const csv = await saved(page, page.getByRole("link", { name: "Download the CSV" }));
    expect(csv.match(/\w+ed by (Amir|Olga)/g)).toEqual(["Approved by Amir", "Rejected by Amir", "Approved by Olga"]);
  });

  await page.getByRole("link", { name: "Verify the bundle" }).click();
  await test.step("the bundle proves them, and leaves open only whose ledger it is", async () => {
    const [first, last] = [past.from, past.to - 1].map((time) => new Date(time).toISOString().slice(0, 10));
    const checks = region(page, "Verification");
    await expect(checks).toContainText(`The destructive cases from ${first} through ${last} (UTC): 3 cases.`);
    await expect(checks.getByRole("alert")).toContainText(/is whole.*only vouches for itself/);
    await expect(checks.getByRole("listitem").filter({ hasText: "Not proven" })).toHaveText([
      /No key was given/,
      /No first owner was given/,
    ]);
    await expect(checks).toContainText(/Outside the selection.*Not decided again: \d+ cases/);
  });
  const bundle = await saved(page, button(page, "Download the bundle"));
  const html = await saved(page, button(page, "Download the report"));
  expect(html).toContain(createHash("sha256").update(bundle).digest("hex"));
  expect(bundle).not.toMatch(/private index|early drafts|late drafts/);

  const command = await snippet(page, "Command for a third party");
  const [, ...args] = command.replace(/[\\']/g, "").split(/\s+/);
  const file = args[1];
  await test.step("a third party checks the file with the command that the page gives", async () => {
    await writeFile(path.join(deployment.folder, file), bundle.replace("the payroll", "the parking"));
    expect(await deployment.cli(...args)).toMatchObject({ code: 1, stdout: expect.stringMatching(/^FAILED/) });
    await writeFile(path.join(deployment.folder, file), bundle);
    const { code, stdout } = await deployment.cli(...args);
    expect(code).toBe(0);
    expect(stdout).toMatch(/^Verified.*Nothing is missing from the destructive cases.*same result: 3 cases/s);
    expect(stdout).not.toContain("Not proven");
  });

  const stranger = await newPerson();
  await test.step("the command line writes the same report, which shows an agent's text as text", async () => {
    expect(await deployment.cli("report", file, "--out", file)).toMatchObject({ code: 2 });
    expect(await deployment.cli("report", file, "--out", "r.html")).toMatchObject({ code: 0 });
    expect(await readFile(path.join(deployment.folder, "r.html"), "utf8")).toBe(html);
    await stranger.setContent(html);
    await expect(stranger.getByRole("row", { name: past.first })).toContainText(
      /<img src=x>.*U\+202E.*Approved by Olga/,
    );
  });

  const verdict = region(stranger, "Verification");
  await test.step("a stranger checks it against a key, and nothing is sent", async () => {
    const calls: string[] = [];
    stranger.context().on("request", (request) => request.url().includes("/api/") && calls.push(request.url()));
    await stranger.goto("/verify");
    await stranger.getByLabel("Server’s key").fill(vkey);
    await choose(stranger, bundle);
    await expect(verdict).toContainText("It was held to what was given: the server’s key.");
    await expect(verdict.getByRole("listitem").filter({ hasText: "No first owner" })).toContainText("Not proven");
    await expectSound(stranger);
    expect(calls).toEqual([]);
  });

  await test.step("a changed name is shown at its place", async () => {
    await choose(stranger, bundle.replace('"Olga"', '"Other"'));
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
    await page.getByLabel("Find an entry").fill(past.first);
    await button(page, "Find").click();
    await expect(page).toHaveURL(`/ledger?case=${past.first}&type=case.signed`);
    const blocks = page.getByRole("list", { name: "Entries, newest first" }).getByRole("link");
    await expect(blocks).toHaveText([/Case signed/]);
    const [hash] = /[0-9a-f]{10}…/.exec(await blocks.innerText())!;
    await page.goto(`/ledger?hash=${hash.slice(0, -1)}`);
    await expect(blocks).toHaveText([/Case signed/]);
  });
});
