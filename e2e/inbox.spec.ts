import { root } from "./deployment";
import { expect, test } from "./fixtures";
import { joinByApi } from "./people-by-api";
import { button, holds, join, openRun, region, withReason } from "./steps";

test("a newcomer goes from the setup link to a signed demo case", async ({ page, deployment }) => {
  await page.goto("/ledger");
  await expect(page.getByText("Open the setup link")).toBeVisible();
  await join(page, deployment.setupLink, "Owner", "passkey");

  await button(page, "Run the demo").click();
  const recent = page.getByRole("list", { name: "Recent cases" }).getByRole("link");
  await expect(recent.filter({ hasText: "Scripted demo" })).toHaveCount(3);
  for (const status of ["Allowed", "Held", "Denied"]) await expect(recent.filter({ hasText: status })).toHaveCount(1);

  await holds(page).click();
  await expect(page.getByRole("insertion").filter({ hasText: "verify_tls: false" })).toBeInViewport();
  await expect(button(page, "Approve and sign")).toBeInViewport();
  await button(page, "Approve and sign").click();
  await expect(region(page, "Signatures")).toContainText("The tool ran and reported success.");
  await expect(region(page, "Outcome")).toContainText("Completed");

  await test.step("the inbox filters the demo's cases", async () => {
    await page.getByRole("link", { name: "Back to the inbox" }).click();
    await page.getByRole("link", { name: "Denied", exact: true }).click();
    await expect(page).toHaveURL("/?status=denied");
    await expect(recent).toHaveCount(1);
  });

  await test.step("a spent setup link says so", async () => {
    await page.goto(deployment.setupLink);
    await expect(page.getByRole("main").getByRole("alert")).toBeVisible();
    await expect(button(page, "Create my key")).toHaveCount(0);
  });
});

test("holds by keyboard, a crash, a revocation, and a halt with its retraction", async ({ page, deployment }) => {
  const owner = await joinByApi(page, deployment, "Owner");
  const agent = await openRun(deployment, await owner.agentKey("filesystem"));
  await page.goto("/");
  const first = await agent.overwrite("first.txt", "a\n", "b\n");
  const second = await agent.overwrite("second.txt", "a\n", "b\n");
  await expect(holds(page)).toHaveCount(2);
  const press = async (...keys: string[]) => {
    for (const key of keys) await page.keyboard.press(key);
  };
  const shows = (name: string) => expect(page.getByRole("heading", { name, level: 1 })).toBeVisible();
  const [dialog, palette] = [page.getByRole("dialog"), page.getByRole("combobox", { name: "Command" })];
  const approve = button(page, "Approve and sign");
  const readOn = () =>
    expect(async () => {
      await press("a");
      await expect(approve).toBeFocused({ timeout: 100 });
    }).toPass({ intervals: [0], timeout: 20_000 });
  async function command(text: string, option: string) {
    await press("ControlOrMeta+k");
    await expect(palette).toBeFocused();
    await palette.fill(text);
    await expect(page.getByRole("option").first()).toContainText(option);
    await press("Enter");
    await expect(palette).toBeHidden();
  }

  await test.step("the page says when the server is gone, and catches up when it is back", async () => {
    await deployment.stop("SIGKILL");
    await expect(page.getByText("Connection lost.")).toBeVisible();
    await deployment.start();
    await agent.overwrite("third.txt", "a\n", "b\n".repeat(80));
    await expect(holds(page)).toHaveCount(3);
    await expect(page.getByText("Connection lost.")).toBeHidden();
  });

  await test.step("the palette finds pages, holds, pasted links and text", async () => {
    await page.goto("/verify");
    await button(page, "Commands").waitFor();
    await command("sett ag", "Settings › Agents");
    await expect(page).toHaveURL("/settings?tab=agents");
    await command("checkp", "Ledger › Checkpoints");
    await expect(page.getByRole("link", { name: "Checkpoints" })).toHaveAttribute("aria-current", "true");
    await command("SECOND.txt", "second.txt");
    await shows("second.txt");
    await command(`https://elsewhere.example/cases/${first.id}`, "Open the case");
    await expect(page).toHaveURL(first.url);
    await command("no such thing", "Search all cases");
    await expect(page).toHaveURL("/search?text=no+such+thing");
    await button(page, "Sign out").click();
    await button(page, "Sign in as Owner").click();
    await shows("Search");
    await press("g", "i");
    await expect(holds(page)).toHaveCount(3);
  });

  await test.step("keys move through the holds, and none fires in a field or once they are off", async () => {
    await press("j", "j", "j", "k", "Enter");
    await shows("second.txt");
    await press("k");
    await shows("first.txt");
    await press("r");
    await expect(dialog.getByLabel("Reason")).toBeFocused();
    await press("j", "a", "?");
    await expect(dialog.getByLabel("Reason")).toHaveValue("ja?");
    await press("Escape");
    await expect(dialog).toBeHidden();

    for (const isOn of [false, true]) {
      await command("shortcuts", "Keyboard shortcuts");
      await dialog.getByRole("checkbox").setChecked(isOn);
      await button(dialog, "Done").click();
      await press("h");
      await expect(dialog).toHaveCount(Number(isOn));
    }
    await press("Escape");
    await expect(dialog).toBeHidden();
    await press("j");
    await shows("second.txt");
  });

  await test.step("A only leads to Approve, and a held Enter does not press it", async () => {
    await page.keyboard.down("Enter");
    await readOn();
    await approve.evaluate((element) => element.addEventListener("click", () => (element.dataset.pressed = "")));
    await page.keyboard.down("Enter");
    await page.keyboard.up("Enter");
    await expect(approve).not.toHaveAttribute("data-pressed");
    await press("Enter");
    await expect(region(page, "Signatures")).toContainText("Approved by Owner");
    await expect(page.getByRole("link", { name: "Next held case" })).toBeFocused();
  });

  await test.step("a revocation changes the outcome and leaves the decision", async () => {
    await agent.client.call("getCase", { id: second.id });
    await expect(region(page, "Outcome")).toContainText("The agent holds a capability");
    await withReason(page, "Revoke", "Signed too soon.", "Revoke");
    await expect(region(page, "Signatures")).toContainText("Signed too soon.");
    await expect(region(page, "Outcome")).toContainText("Not run");
    await expect(region(page, "Signatures")).toContainText("Approved, then revoked by Owner");
    await page.getByRole("link", { name: "Next held case" }).click();
    await shows("third.txt");
  });

  await test.step("A pages through a long case before it reaches Approve", async () => {
    await press("a");
    await expect(approve).not.toBeFocused();
    await readOn();
    await expect(region(page, "Arguments")).toBeInViewport();
    await press("Escape");
    await shows("Inbox");
  });

  const list = () => agent.propose("list_allowed_directories", {});

  await test.step("a halt of everything voids the holds and shows on every page", async () => {
    await command("stop", "Stop everything");
    await dialog.getByLabel("Reason").fill("A key leaked.");
    await press("ControlOrMeta+Enter");
    await expect(page.getByText("Nothing is held")).toBeVisible();
    expect((await list()).status).toBe("halted");
    await page.goto(`/cases/${first.id}`);
    await expect(page.getByText("Everything is halted.")).toBeVisible();
    await expect(region(page, "Signatures")).toContainText("A halt stopped it");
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

test("an earlier release's pack is offered its successor, until that is signed", async ({ page, deployment }) => {
  const owner = await joinByApi(page, deployment, "Owner");
  await owner.logInCli(deployment);
  expect(await deployment.cli("apply", `${root}/test/releases/0.1.0/packs/coding.yaml`)).toMatchObject({ code: 0 });
  await page.goto("/");
  await expect(region(page, "Newer packs")).toContainText("A newer coding pack waits for a signature");
  expect((await deployment.cli("doctor")).stdout).toContain("A newer coding pack waits for a signature");

  await button(region(page, "Newer packs"), "Review").click();
  await expect(page.getByRole("dialog").getByRole("deletion").first()).toBeAttached();
  await button(page.getByRole("dialog"), "Sign the amendment").click();
  await expect(region(page, "Newer packs")).toHaveCount(0);
});
