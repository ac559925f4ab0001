import type { Route } from "@playwright/test";
import { pathOf } from "@/lib/client/client";
import { expect, test } from "./fixtures";
import { expectSound, expectSteady } from "./page-checks";
import { joinByApi } from "./people-by-api";
import { button, openRun, region, withReason } from "./steps";

test("a case is replayed, noted and erased", async ({ page, deployment }) => {
  const owner = await joinByApi(page, deployment, "Owner");
  const agent = await openRun(deployment, await owner.agentKey("filesystem"));
  const { id } = await agent.overwrite("people.txt", "Quillfeather\n", "Nobody\n");
  await page.goto(`/cases/${id}`);
  await withReason(page, "Reject", "Keep the list.", "Sign the rejection");

  await test.step("the replay is identical, and a swapped pack is caught", async () => {
    await button(page, "Replay in this browser").click();
    await expect(region(page, "Replay")).toContainText("Identical: held");
    await page.route("**/api/v1/constitutions/*", (route) => route.fulfill({ json: { hash: "", packs: [] } }));
    await button(page, "Replay in this browser").click();
    await expect(region(page, "Replay")).toContainText("are not those of the constitution");
  });

  await test.step("a note is signed, and stays text", async () => {
    await button(page, "Add a note").click();
    await page.getByRole("dialog").getByLabel("Note", { exact: true }).fill("Sampled <b>once</b>.");
    await button(page, "Sign the note").click();
    await expect(region(page, "Notes")).toContainText("Sampled <b>once</b>.");
  });

  await test.step("an erasure says what it costs, before and after", async () => {
    const cost = `No longer possible: the replay of ${id}.`;
    const asked: Route[] = [];
    await page.route(`**${pathOf("previewErasure")}`, (route) => void asked.push(route), { times: 1 });
    await button(page, "Erase…").click();
    await page.getByRole("dialog").getByLabel("Reason").fill("They asked.");
    await expect(button(page, "Sign the erasure")).toBeDisabled();
    await expect.poll(() => asked).toHaveLength(1);
    await asked[0]!.fallback();
    await expect(page.getByRole("dialog")).toContainText(cost);
    await button(page, "Sign the erasure").click();
    await expect(page.getByRole("heading", { name: "An erased case" })).toBeVisible();
    await expect(page.getByText("Rejected by Owner. Did not run.")).toBeVisible();
    await expect(region(page, "Erasure")).toContainText(cost);
    await expect(region(page, "Notes")).toContainText("Sampled");
    await expect(page.locator("body")).not.toContainText("Quillfeather");
    await expectSound(page);
    await expectSteady(page, page.url(), /Did not run/);
    await page.getByRole("link", { name: "See the run" }).click();
    await expect(page.getByText("An erasure has ended this run.")).toBeVisible();
  });
});
