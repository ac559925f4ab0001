import { expect, test } from "./fixtures";
import { expectSound } from "./page-checks";
import { joinByApi } from "./people-by-api";
import { button, openRun, region } from "./steps";

test("a guess is shown as one, and corrected from its case", async ({ page, deployment }) => {
  const owner = await joinByApi(page, deployment, "Owner");
  const agent = await openRun(deployment, await owner.agentKey("auto"));
  const call = () => agent.propose("mcp__atlas__geocode", { place: "Old Harbour" });
  const { id, status } = await call();
  expect(status).toBe("held");

  await page.goto(`/cases/${id}`);
  await expect(region(page, "Guessed tool")).toContainText("The guess is that it changes something");
  await button(page, "Confirm or correct…").click();
  await page.getByRole("dialog").getByLabel("It only reads").check();
  await expect(page.getByRole("dialog")).toContainText("Describes the tool geocode.");
  await expectSound(page, "once");
  await button(page, "Sign the amendment").click();
  await expect(region(page, "Guessed tool")).toContainText("The pack atlas-tools now describes it");
  expect(await call()).toMatchObject({ status: "allowed" });
});
