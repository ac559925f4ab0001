import { expect, test } from "./fixtures";
import { expectSound } from "./page-checks";
import { joinByApi } from "./people-by-api";
import { button, openRun, region } from "./steps";

test("the ledger is paged, checked in the browser, and shows a break at its place", async ({ page, deployment }) => {
  const owner = await joinByApi(page, deployment, "Owner");
  const agent = await openRun(deployment, await owner.agentKey("filesystem"));
  await Promise.all(Array.from({ length: 40 }, () => agent.propose("list_allowed_directories", {})));
  await page.goto("/ledger");
  const blocks = page.getByRole("list", { name: "Entries, newest first" }).getByRole("link");

  await test.step("scrolling reaches the first entry, with only the rows in view rendered", async () => {
    await expect(async () => {
      await blocks.last().focus();
      await expect(blocks.last()).toContainText("Ledger opened", { timeout: 100 });
    }).toPass({ intervals: [50] });
    expect(await blocks.count()).toBeLessThan(40);
    await blocks.last().press("Enter");
    await expect(page).toHaveURL("/ledger?entry=0");
    await expect(region(page, "Entry 0")).toContainText("Checked in this browser");
  });

  await test.step("the whole record verifies", async () => {
    await button(page, "Verify in this browser").click();
    await expect(region(page, "Verification")).toContainText("The record is whole");
    await expectSound(page);
  });

  await test.step("a server that has altered a name is caught at that entry", async () => {
    const bundle = await page.evaluate(async () => (await fetch("/api/v1/export")).text());
    const { seq } = JSON.parse(bundle.split("\n").find((line) => line.includes('"key.enrolled"'))!).entry;
    await page
      .context()
      .route("**/api/v1/export", (route) => route.fulfill({ body: bundle.replace('"Owner"', '"Other"') }));
    await button(page, "Verify in this browser").click();
    await expect(region(page, "Verification")).toContainText(`The record breaks at entry ${seq}.`);
    await expect(blocks.filter({ hasText: "Breaks here" })).toContainText("Key enrolled");
  });

  await test.step("an entry that the server leaves out of the list is a break", async () => {
    const list = await page.evaluate(async () => (await fetch("/api/v1/entries?cursor=4")).json());
    list.entries.splice(1, 1);
    await page.route("**/api/v1/entries?cursor=4", (route) => route.fulfill({ json: list }));
    await page.goto("/ledger?before=4");
    await expect(page.getByText("Entry 3 does not link to entry 1")).toBeVisible();
  });

  await test.step("an altered entry does not lead to the signed root", async () => {
    const detail = await page.evaluate(async () => (await fetch("/api/v1/entries/1")).json());
    detail.entry.time = "2020-01-01T00:00:00.000Z";
    await page.route("**/api/v1/entries/1", (route) => route.fulfill({ json: detail }));
    await page.goto("/ledger?entry=1");
    await expect(region(page, "Entry 1")).toContainText("does not lead to the signed root");
  });
});
