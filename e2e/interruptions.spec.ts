import { codeIn } from "@/components/join/code";
import { createAgentKey, signCase } from "@/lib/client/signing";
import { expect, test } from "./fixtures";
import { expectSound } from "./page-checks";
import { enrolByApi, joinByApi } from "./people-by-api";
import { button, openRun } from "./steps";

const TILL = `
pack: till
tools: { pay: { kind: send, targets: [to], says: "Pay {amount} EUR to {to}" } }
rules: [{ id: large, tool: pay, when: args.amount > 100, then: hold, because: It is large. }]
roles: { till: { tools: [pay] } }`;

test("the top interruption is quieted by a signed change, and its risky neighbours are not", async ({
  page,
  deployment,
}) => {
  const owner = await enrolByApi(deployment.url, codeIn(deployment.setupLink), "Owner");
  await owner.apply(TILL);
  const coder = await openRun(deployment, (await createAgentKey(owner, { role: "coding" })).key);
  const till = await openRun(deployment, (await createAgentKey(owner, { role: "till" })).key);
  const shell = (command: string) => coder.propose("Bash", { command });
  const pay = (to: string, amount: number) => till.propose("pay", { to, amount });
  const approve = async ({ id }: { id: string }) =>
    signCase(owner, await owner.client.call("getCaseFile", { id }), { type: "approve" });
  for (let n = 0; n < 4; n++) await approve(await shell("git push origin docs"));
  for (const amount of [150, 300, 200]) await approve(await pay("Acme", amount));
  await shell("npm test");
  await joinByApi(page, deployment, "Officer", await owner.invite("owner"));
  await page.goto("/");
  const dialog = page.getByRole("dialog");
  const rows = page.getByRole("list", { name: "Interruptions" }).locator("> li");

  await test.step("a figure of the overview opens its cases", async () => {
    await page.getByRole("link", { name: "Overview" }).click();
    await page.getByRole("link", { name: "Today" }).click();
    await page.getByRole("link", { name: "By agent" }).click();
    await expect(page).toHaveURL(/from=.*tab=agents/);
    await expect(page.getByRole("link", { name: "Calls, in all: 8", exact: true })).toBeVisible();
    await expectSound(page, "once");
    await page.getByRole("link", { name: "Questions, till: 3" }).click();
    await expect(page.getByRole("main").locator('a[href^="/cases/"]')).toHaveText([/200 EUR/, /300 EUR/, /150 EUR/]);
    await page.goBack();
  });

  await test.step("a waiver", async () => {
    await page.getByRole("link", { name: "What people were asked most" }).click();
    await expect(rows).toContainText([/git push.*4 questions/, /pay.*3 questions/]);
    await expect(rows.first()).toContainText("It would have spared 4 of the latest 4 questions.");
    await page.getByText("risky forms of this call").click();
    await expect(rows.first()).toContainText(/git push --force origin docsForced. Still stopped/);
    await expectSound(page, "once");
    await button(page, "Review and sign").click();
    await button(dialog, "Sign the waiver").click();
    await expect(rows.first()).toContainText("4 of the latest 4 questions would not be asked");

    expect((await shell("git push origin docs")).status).toBe("allowed");
    for (const risky of ["git push --force origin docs", "git push origin main"])
      expect((await shell(risky)).status).not.toBe("allowed");
  });

  await test.step("a change to a pack", async () => {
    await rows.getByRole("link", { name: "pay", exact: true }).click();
    await button(page, "Review and amend").click();
    await expect(dialog).toContainText("Changes the rule large");
    await button(dialog, "Sign the amendment").click();
    await expect(rows.filter({ hasText: "Acme" })).toContainText("3 of the latest 3 questions would not be asked");
    const tried = [await pay("Acme", 250), await pay("Acme", 301), await pay("Other", 250)];
    expect(tried.map(({ status }) => status)).toEqual(["allowed", "held", "held"]);
  });
});
