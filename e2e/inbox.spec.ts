import { expect, test } from "./fixtures";
import { button, createAgentKey, holds, join, openRun, region, withReason } from "./steps";

test("the demo, signed with a key that the browser holds", async ({ page, deployment }) => {
  await page.goto("/ledger");
  await expect(page.getByText("Open the setup link")).toBeVisible();
  await join(page, deployment.setupLink, "Owner");

  await button(page, "Run the demo").click();
  const recent = page.getByRole("list", { name: "Recent cases" }).getByRole("link");
  await expect(recent.filter({ hasText: "Scripted demo" })).toHaveCount(3);
  for (const status of ["Allowed", "Held", "Denied"]) await expect(recent.filter({ hasText: status })).toHaveCount(1);

  await page.getByRole("link", { name: "Denied", exact: true }).click();
  await expect(page).toHaveURL("/?status=denied");
  await expect(recent).toHaveCount(1);

  await holds(page).click();
  await expect(region(page, "Ruling")).toBeVisible();
  await button(page, "Sign out").click();
  await button(page, "Sign in as Owner").click();
  await expect(page.getByText("Scripted demo")).toBeVisible();
  await button(page, "Approve and sign").click();
  await expect(region(page, "Outcome")).toContainText("Completed");

  await test.step("a spent setup link says so", async () => {
    await page.goto(deployment.setupLink);
    await expect(page.getByRole("main").getByRole("alert")).toBeVisible();
    await expect(button(page, "Create my key")).toHaveCount(0);
  });
});

test("holds by keyboard, a crash, a revocation, and a halt with its retraction", async ({ page, deployment }) => {
  await join(page, deployment.setupLink, "Owner");
  const agent = await openRun(deployment, await createAgentKey(page, "filesystem"));
  await page.goto("/");
  const first = await agent.overwrite("first.txt", "a\n", "b\n");
  const second = await agent.overwrite("second.txt", "a\n", "b\n");
  await expect(holds(page)).toHaveCount(2);

  await test.step("the page says when the server is gone, and catches up when it is back", async () => {
    await deployment.stop("SIGKILL");
    await expect(page.getByText("Connection lost.")).toBeVisible();
    await deployment.start();
    await agent.overwrite("third.txt", "a\n", "b\n");
    await expect(holds(page)).toHaveCount(3);
    await expect(page.getByText("Connection lost.")).toBeHidden();
  });

  await test.step("j, k and Enter open a hold", async () => {
    for (const key of ["j", "j", "j", "k", "Enter"]) await page.keyboard.press(key);
    await expect(page).toHaveURL(`/cases/${second.id}`);
    await button(page, "Approve and sign").press("Enter");
    await expect(region(page, "Ruling")).toContainText("Approved by Owner");
  });

  await test.step("a revocation changes the outcome and leaves the decision", async () => {
    await agent.client.call("getCase", { id: second.id });
    await expect(region(page, "Outcome")).toContainText("The agent holds a capability");
    await withReason(page, "Revoke", "Signed too soon.", "Revoke");
    await expect(region(page, "Outcome")).toContainText("Signed too soon.");
    await expect(region(page, "Outcome")).toContainText("Not run");
    await expect(region(page, "Ruling")).toContainText("Approved by Owner");
    await page.getByRole("link", { name: "Next held case" }).click();
    await expect(page).toHaveURL(`/cases/${first.id}`);
  });

  const list = () => agent.propose("list_allowed_directories", {});

  await test.step("a halt of everything voids the holds and shows on every page", async () => {
    await page.goto("/");
    await withReason(page, "Stop everything", "A key leaked.", "Halt now");
    await expect(page.getByText("Nothing is held")).toBeVisible();
    expect((await list()).status).toBe("halted");
    await page.goto(`/cases/${first.id}`);
    await expect(page.getByText("Everything is halted.")).toBeVisible();
    await expect(region(page, "Ruling")).toContainText("A halt stopped it");
    await expect(button(page, "Approve and sign")).toHaveCount(0);
  });

  await test.step("a signed retraction lifts it", async () => {
    await page.getByRole("link", { name: "See the halt" }).click();
    await page.getByLabel("Reason").fill("The key is revoked.");
    await button(page, "Sign the retraction").click();
    await expect(page.getByText("Everything is halted.")).toBeHidden();
    expect((await list()).status).toBe("allowed");
  });
});
