import path from "node:path";
import { expect, test } from "./fixtures";
import { joinByApi } from "./people-by-api";
import { addAuthenticator, button, invite, join, openRun, region } from "./steps";

test("invited people sign together, each within their powers", async ({ page: owner, deployment, newPerson }) => {
  const ownerByApi = await joinByApi(owner, deployment, "Owner");
  const [approver, officer] = [await newPerson(), await newPerson()];
  await join(approver, await invite(owner, "Approver"), "Approver", "passkey");
  await join(officer, await invite(owner, "Security officer"), "Officer");

  await test.step("a withdrawn invitation is dead", async () => {
    const link = await invite(owner, "Auditor");
    await owner.keyboard.press("Escape");
    await button(owner, "Done").click();
    await button(owner, "Withdraw").click();
    await expect(owner.getByText("No invitation is open.")).toBeVisible();
    await approver.goto(link);
    await expect(approver.getByRole("main").getByRole("alert")).toBeVisible();
  });

  await test.step("with a quorum of two, an amendment waits until a second person has read and signed it", async () => {
    await ownerByApi.logInCli(deployment);
    await button(owner, "Change").click();
    await owner.getByLabel("People needed").fill("2");
    await button(owner, "Sign the change").click();
    await expect(region(owner, "Governance quorum").getByText("2 people", { exact: true })).toBeVisible();

    await deployment.cli("apply", path.join(import.meta.dirname, "payments.yaml"));
    await button(officer, "Review").click();
    await expect(officer.getByRole("dialog").getByRole("group", { name: "What it changes" })).toContainText("clerk");
    await expect(officer.getByRole("insertion").filter({ hasText: "args.amount > 1000" })).toBeVisible();
    await button(officer, "Sign the motion").click();
    await expect(region(officer, "Awaiting the quorum")).toBeHidden();
    await expect(officer.getByRole("dialog")).toBeHidden();
  });

  await test.step("two people retract one of two halts, and each dialog tells the truth", async () => {
    for (const reason of ["First", "Second"]) await deployment.cli("halt", "--role", "clerk", "--reason", reason);
    const [halts, dialog] = [region(officer, "Standing halts"), officer.getByRole("dialog")];
    await expect(button(halts, "Retract…")).toHaveCount(2);
    const json = async (...args: string[]) => JSON.parse((await deployment.cli(...args, "--json")).stdout);
    const { halts: standing } = await json("halts");
    const retract = (index: number) => json("retract", standing[index].id, "--reason", "It is over.");

    await button(halts, "Retract…").first().click();
    await expect(dialog).toContainText("still be stopped by 1 other halt");
    await dialog.getByLabel("Reason").fill("I looked too.");
    await retract(0);
    let sent = 0;
    officer.on(
      "request",
      (request) => (sent += Number(request.method() === "POST" && request.url().endsWith("/motions"))),
    );
    await button(dialog, "Sign the retraction").evaluate((submit: HTMLElement) => [submit.click(), submit.click()]);
    await expect(button(halts, "Retract…")).toHaveCount(1);
    await expect(dialog).toBeHidden();
    expect(sent).toBe(1);

    const { motion } = await retract(1);
    await button(officer, "Decline…").click();
    await dialog.getByLabel("Reason").fill("Half a thought");
    await deployment.cli("withdraw", motion, "--reason", "Too soon.");
    await expect(dialog).toContainText(/nothing was done in your name.*Half a thought/s);
    await button(dialog, "Done").click();
    await expect(region(officer, "Not carried")).toContainText("Owner withdrew it: Too soon.");

    await retract(1);
    await button(officer, "Review").click();
    await button(officer, "Sign the motion").click();
    await expect(halts).toBeHidden();
  });

  await test.step("a person adds a passkey to their own keys", async () => {
    await addAuthenticator(owner);
    await button(owner, "Add a key here").click();
    await owner.getByLabel("Label").fill("Laptop");
    await button(owner, "Sign and create the key").click();
    await expect(owner.getByText("Laptopsigned in here")).toBeVisible();
  });

  const agent = await openRun(deployment, await ownerByApi.agentKey("clerk"));
  const { id, url } = await agent.propose("pay", { amount: 4200, to: "DE44" });
  const status = async () => (await agent.client.call("getCase", { id })).status;

  await test.step("a security officer sees the case and cannot sign it", async () => {
    await officer.goto(url);
    await expect(region(officer, "Proposed changes")).toContainText(/paid\.DE44.*4200/);
    await expect(button(officer, "Approve and sign")).toHaveCount(0);
  });

  await test.step("two people attest the condition and sign", async () => {
    await approver.goto(url);
    await owner.goto(url);
    await expect(button(owner, "Approve and sign")).toBeDisabled();
    await owner.getByLabel("The invoice matches an order.").check();
    await button(owner, "Approve and sign").click();
    await expect(region(owner, "Signatures")).toContainText("You have signed");
    await expect(button(owner, "Approve and sign")).toHaveCount(0);
    expect(await status()).toBe("held");

    await expect(region(approver, "Signatures")).toContainText("1 of 2 signed");
    await approver.getByLabel("The invoice matches an order.").check();
    await button(approver, "Approve and sign").click();
    await expect(region(owner, "Signatures")).toContainText("Approved by Owner and Approver");
    expect(await status()).toBe("allowed");
  });
});
