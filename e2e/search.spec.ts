import { readFile } from "node:fs/promises";
import { expect, test } from "./fixtures";
import { expectSound } from "./page-checks";
import { joinByApi } from "./people-by-api";
import { button, openRun, region, withReason } from "./steps";

test("an auditor finds who approved what, and an owner revokes what is live", async ({ page, deployment }) => {
  const owner = await joinByApi(page, deployment, "Olga");
  const agent = await openRun(deployment, await owner.agentKey("filesystem"), "Tidy the reports");
  await agent.call("read_text_file", { path: `${deployment.workspace}/100%.txt` }, "text");
  const held = await agent.overwrite("report.txt", "old\n", "new\n");
  await agent.propose("format_disk", {});
  await page.goto(`/cases/${held.id}`);
  await button(page, /^Approve/).click();
  await button(page, "Revoke").waitFor();
  await agent.client.call("getCase", { id: held.id });

  const pages = page.getByRole("navigation", { name: "Pages" });
  const rows = page.getByRole("list", { name: "Cases found" }).getByRole("link");
  await pages.getByRole("link", { name: "Search" }).click();
  await expect(rows).toHaveCount(3);

  await test.step("every filter is in the address", async () => {
    await page.getByLabel("Text").fill("%");
    await page.keyboard.press("Enter");
    await expect(rows).toHaveText([/100%\.txt.*Needed no approvalRan/]);
    await expect(region(page, "Downloads")).toContainText("The bundle ignores Text");
    await page.goBack();
    await expect(page.getByLabel("Text")).toHaveValue("");
    await page.getByLabel("Destructive only").click();
    await button(page, "Last quarter").click();
    await expect(page.getByText("No case matches")).toBeVisible();
    await expect(page.getByRole("link", { name: "Verify the bundle" })).toHaveAttribute(
      "href",
      /^\/verify\?from=.+&to=.+&destructive=true$/,
    );
    await page.getByRole("link", { name: "Clear 3 filters" }).click();
    await expect(rows).toHaveCount(3);
    await page.getByLabel("Signer").selectOption("Olga");
    await page.reload();
    await expect(rows).toHaveText([/report\.txt.*Approved by OlgaNot yet run/]);
    const download = page.waitForEvent("download");
    await page.getByRole("link", { name: "Download the CSV" }).click();
    const lines = (await readFile(await (await download).path(), "utf8")).trim().split("\r\n");
    expect(lines.slice(1)).toEqual([expect.stringContaining("Approved by Olga")]);
  });

  await test.step("the chart is brushed by keyboard and by mouse", async () => {
    await page.goto("/search?from=2020-01-01T00:00:00Z&to=2020-01-11T00:00:00Z");
    const chart = page.getByRole("slider", { name: "Choose a period" });
    await expect(chart).toHaveAttribute("aria-valuetext", /2020-01-01 until 2020-01-11 UTC/);
    const { x, y, width } = (await chart.boundingBox())!;
    await page.mouse.move(x + width * 0.105, y + 10);
    await page.mouse.down();
    await page.mouse.move(x + width * 0.495, y + 10);
    await page.mouse.up();
    await page.mouse.move(0, 0);
    await expect(chart).toHaveAttribute("aria-valuetext", /2020-01-02 until 2020-01-06 UTC/);
    for (const key of ["Home", "ArrowRight", "Shift+ArrowRight", "Enter"]) await chart.press(key);
    await expect(page.getByLabel("From")).toHaveValue("2020-01-02");
    await expect(page.getByLabel("Start time")).toHaveValue(/^01:00/);
    await expect(page.getByLabel("End time")).toHaveValue(/^03:00/);
  });

  await test.step("a day alone is a filter, also for a download straight after typing it", async () => {
    await page.goto("/search?utm_source=mail");
    await expect(rows).toHaveCount(3);
    await page.getByLabel("Before").fill("2020-01-02");
    const download = page.waitForEvent("download");
    await page.getByRole("link", { name: "Download the CSV" }).dispatchEvent("click");
    expect((await download).url()).toContain("to=2020-01-02T00");
    await expect(page.getByText("No case matches")).toBeVisible();
  });

  await page.goto("/search?status=lost");
  await expect(page.getByRole("main").getByRole("alert")).toContainText("The filter Status must be one of");
  await page.goto("/search?view=runs");
  await expect(page.getByRole("list", { name: "Runs found" }).getByRole("link")).toHaveText([/Tidy the reports/]);
  await page.getByRole("link", { name: "Cases", exact: true }).click();
  await expect(rows).toHaveCount(3);
  await expectSound(page, "once");

  await test.step("on a phone, the other pages open from one button", async () => {
    await expect(pages.getByRole("link")).toHaveCount(3);
    await button(pages, "More").click();
    await pages.getByRole("link", { name: "Capabilities" }).click();
    await expect(pages.getByRole("link")).toHaveCount(3);
  });

  await expect(region(page, "Live")).toContainText("report.txt");
  await expectSound(page, "once");
  await withReason(page, "Revoke", "Not today.", "Revoke");
  await expect(region(page, "Live")).toContainText("No authority is live");
  await expect(region(page, "Ended").getByRole("listitem")).toHaveText([/report\.txt.*Revoked/, /100%.*Completed/]);
});
