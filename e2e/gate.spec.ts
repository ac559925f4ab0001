import { readFile, writeFile } from "node:fs/promises";
import path from "node:path";
import { expect, test } from "./fixtures";
import { connectInspector } from "./inspector";
import { button, createAgentKey, holds, join, logInCli, region, snippet, withReason } from "./steps";

// The other tests skip the migrations, and most do this set-up by the API.
test.use({ migrated: false });

test("a real tool call is held, signed with a passkey, run once and verified", async ({ page, deployment }) => {
  const file = path.join(deployment.workspace, "notes.txt");
  const onDisk = () => readFile(file, "utf8");
  await writeFile(file, "Ship on Friday.");

  await join(page, deployment.setupLink, "Owner", "passkey");
  const call = await connectInspector(deployment, await createAgentKey(page, "filesystem"));
  await page.goto("/");

  await test.step("a read goes straight through", async () => {
    expect(await call("read_text_file", { path: file })).toMatchObject({
      code: 0,
      stdout: expect.stringContaining("Ship on Friday."),
    });
    await expect(region(page, "Recent cases")).toContainText("Completed");
    await expect(page.getByText("Nothing is held")).toBeVisible();
  });

  await test.step("an overwrite appears without a reload, and runs once it is signed", async () => {
    const answer = call("write_file", { path: file, content: "Ship on Monday." });
    await holds(page).click();
    await expect(page.getByRole("deletion")).toContainText("Ship on Friday.");
    await expect(page.getByRole("insertion")).toContainText("Ship on Monday.");
    expect(await onDisk()).toBe("Ship on Friday.");

    await button(page, "Approve and sign").click();
    expect(await answer).toMatchObject({ code: 0, stdout: expect.stringContaining("Successfully wrote") });
    expect(await onDisk()).toBe("Ship on Monday.");
    await expect(region(page, "Signatures")).toContainText("Signed with a passkey");
    await expect(region(page, "Outcome")).toContainText("Completed");
    await page.getByText("Ids, hashes and ledger entries").click();
    await expect(page.getByRole("link", { name: "Capability redeemed" })).toHaveCount(1);
  });

  await test.step("the same call again needs a new signature; rejected, it changes nothing", async () => {
    await writeFile(file, "Ship on Friday.");
    await page.getByRole("link", { name: "Back to the inbox" }).click();
    await expect(page.getByText("Nothing is held")).toBeVisible();
    const answer = call("write_file", { path: file, content: "Ship on Monday." });
    await holds(page).click();
    await withReason(page, "Reject", "Friday was agreed with the customer.", "Sign the rejection");

    const { stdout, stderr } = await answer;
    expect(stdout + stderr).toContain("Friday was agreed with the customer.");
    expect(await onDisk()).toBe("Ship on Friday.");
    await expect(region(page, "Signatures")).toContainText("Rejected by Owner");
    await expect(region(page, "Outcome")).toContainText("Not run");
  });

  await test.step("the passkey signs in again, on the page that was asked for", async () => {
    const address = page.url();
    await button(page, "Sign out").click();
    await button(page, "Sign in with a passkey").click();
    await expect(region(page, "Signatures")).toContainText("Rejected by Owner");
    expect(page.url()).toBe(address);
  });

  await test.step("the export verifies without the server, until one byte changes", async () => {
    await logInCli(page, deployment);
    await page.goto("/settings?tab=server");
    const pinned = [
      "--key",
      await snippet(page, "Server’s key"),
      "--owner",
      await snippet(page, "First owner’s fingerprint"),
    ];
    const bundle = path.join(deployment.folder, "ledger.jsonl");
    expect(await deployment.cli("export", "--out", bundle)).toMatchObject({ code: 0 });
    await deployment.stop();
    expect(await deployment.cli("verify", bundle, ...pinned)).toMatchObject({ code: 0 });

    await writeFile(bundle, (await readFile(bundle, "utf8")).replace("Monday", "Mondax"));
    expect(await deployment.cli("verify", bundle, ...pinned)).toMatchObject({ code: 1 });
  });
});
