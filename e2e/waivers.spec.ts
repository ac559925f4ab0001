import { codeIn } from "@/components/join/code";
import { createAgentKey } from "@/lib/client/signing";
import { expect, test } from "./fixtures";
import { expectSound } from "./page-checks";
import { enrolByApi, joinByApi } from "./people-by-api";
import { button, openPage, openRun, region } from "./steps";

test("an approver allows a command this once, for this run, or always in this project", async ({
  page,
  deployment,
}) => {
  const owner = await enrolByApi(deployment.url, codeIn(deployment.setupLink), "Owner");
  const { key } = await createAgentKey(owner, { role: "coding" });
  const agent = await openRun(deployment, key);
  const later = await openRun(deployment, key);
  const elsewhere = await openRun({ url: deployment.url, workspace: `${deployment.workspace}-other` }, key);
  const statuses = (command: string) =>
    Promise.all([agent, later, elsewhere].map(async ({ propose }) => (await propose("Bash", { command })).status));
  const dialog = page.getByRole("dialog");
  async function open(command: string, choice?: string) {
    await page.setViewportSize({ width: 1440, height: 900 });
    await page.goto((await agent.propose("Bash", { command })).url);
    if (choice) await button(page, choice).click();
  }
  async function sign() {
    await button(dialog, "Sign the waiver").click();
    await expect(region(page, "Signatures")).toContainText("a waiver cleared it");
  }
  await joinByApi(page, deployment, "Approver", await owner.invite("approver"));

  await test.step("this once", async () => {
    await open("git push origin first");
    await expect(region(page, "What it does")).toContainText(/git push.*Held.*remote\s*origin.*branch\s*first/);
    await expect(region(page, "Signatures")).toContainText("this once");
    await button(page, "Approve and sign").click();
    await expect(region(page, "Signatures")).toContainText("Approved by Approver");
    await expect(region(page, "What it does")).not.toContainText("Held");
    expect(await statuses("git push origin first")).toEqual(["held", "held", "held"]);
  });

  await test.step("for this run", async () => {
    await open("git push origin second", "For this run");
    await expect(dialog.getByRole("group", { name: "Passes without asking" })).toContainText('branch "second"');
    await expect(dialog.getByRole("group", { name: "Still held" })).toContainText(/another branch.*another run/);
    await sign();
    expect(await statuses("git push origin second")).toEqual(["allowed", "held", "held"]);
    expect(await statuses("git push origin second && npm publish")).toEqual(["held", "held", "held"]);
  });

  await test.step("always in this project, widened to any branch, until it is revoked", async () => {
    await open("git push origin third", "Always in this project");
    await expect(dialog).toContainText(`in ${deployment.workspace}, until someone revokes it`);
    await dialog.getByLabel("Any branch").check();
    await expect(dialog.getByRole("group", { name: "Passes without asking" })).toContainText("any branch");
    await expectSound(page);
    await sign();
    expect(await statuses("git push origin fourth")).toEqual(["allowed", "allowed", "held"]);
    expect(await statuses("git push upstream fourth")).toEqual(["held", "held", "held"]);

    await page.getByRole("link", { name: "See the waiver" }).click();
    await expect(region(page, "Waivers")).toContainText(/Used 3 times.*Until revoked.*any branch/);
    await openPage(page, "Inbox");
    await expect(region(page, "Live waivers")).toContainText("any branch");
    await page.goBack();
    await expect(region(page, "Live waivers")).toBeHidden();
    await button(page, "Revoke").first().click();
    await button(dialog, "Revoke").click();
    await expect(region(page, "Waivers")).toContainText("Revoked");
    expect(await statuses("git push origin fourth")).toEqual(["held", "held", "held"]);
  });

  await test.step("what is not known until it runs can only be approved", async () => {
    await open('rm -rf "$OUT"');
    await expect(region(page, "Signatures")).toContainText("It cannot be allowed for longer");
    await expect(button(page, "For this run")).toHaveCount(0);
    await expectSound(page, "once");
  });
});
