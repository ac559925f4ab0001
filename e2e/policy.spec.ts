import { editorIn, paste } from "./editor";
import { expect, test } from "./fixtures";
import { expectSound } from "./page-checks";
import { button, holds, join } from "./steps";

test("every page runs under a policy that stops other scripts", async ({ page, deployment }) => {
  const violations: string[] = [];
  await page.exposeFunction("violated", (what: string) => violations.push(what));
  await page.addInitScript(`addEventListener("securitypolicyviolation", (e) => violated(e.blockedURI))`);
  await join(page, deployment.setupLink, "Owner");
  await button(page, "Run the demo").click();
  const held = (await holds(page).getAttribute("href")) ?? "";

  const pages = "search capabilities constitution ledger settings roles runs/x halts/x lab verify join nowhere";
  const addresses = ["/", held, ...pages.split(" ").map((name) => `/${name}`)];
  const nonces = new Set<string | undefined>();
  for (const address of addresses) {
    const response = await page.goto(address);
    const policy = response?.headers()["content-security-policy"] ?? "";
    expect(policy, address).toContain("frame-ancestors 'none'");
    nonces.add(/script-src 'self' 'nonce-(\w+)';/.exec(policy)?.[1]);
    await page.waitForFunction("window.next?.router && document.documentElement.dataset.theme");
  }
  expect([...nonces].filter(Boolean)).toHaveLength(addresses.length);

  const dialog = page.getByRole("dialog");
  const tests = page.getByRole("group", { name: "Tests" });
  await test.step("a case becomes a test, in a draft that outlives a reload and is signed from the Lab", async () => {
    await page.goto(held);
    await button(page, "Make it a test").click();
    await expect(tests).toContainText("All 5 tests pass.");
    await expectSound(page, "once");
    await page.goto("/lab?packs=1");
    await expect(tests).toContainText("All 5 tests pass.");
    await button(page, "Back-test").click();
    await expect(page.getByText(/^0 of \d+ past cases would change/)).toBeVisible();
    await button(page, "Propose as an amendment").click();
    await expect(tests.last()).toContainText("All 5 tests pass.");
    await expect(dialog).toContainText("It changes no rule, tool or role.");
    await button(page, "Sign the amendment").click();
    await expect(dialog).toContainText("Signed, and in force.");
  });

  await test.step("the editor completes by keyboard, and the preview shows other packs' broken tests", async () => {
    await page.goto("/constitution");
    await button(page, "Propose an amendment").click();
    await page.getByRole("combobox", { name: "Open a pack" }).selectOption({ label: "coding, in force" });
    await expect(editorIn(page)).toContainText("pack: coding");
    await paste(
      page,
      "pack: strict\nuses: [coding]\nrules:\n  - id: none\n    tool: Edit\n    because: No.\n    then: ",
    );
    await page.keyboard.type("de");
    await expect(page.getByRole("option", { name: "deny" })).toBeVisible();
    await page.keyboard.press("Escape");
    await page.keyboard.press("Control+Space");
    await page.getByRole("option", { name: "deny" }).click();
    await expect(tests.last()).toContainText(/breaks 1 test of other packs.*everyday work passes/);
    await page.keyboard.press("Tab");
    await expect(editorIn(page)).not.toBeFocused();
  });

  await test.step("a permit for every target is warned of", async () => {
    await page.goto("/constitution?tab=tiers");
    await button(page, "Permit a target…").click();
    await dialog.getByLabel("Target").fill("*");
    await expect(dialog.getByRole("alert")).toContainText("even one that an attacker planted");
  });
  expect(violations).toEqual([]);

  // The refusal below is logged, and is no fault.
  page.context().removeAllListeners("console");
  await page.evaluate(`document.body.insertAdjacentHTML("beforeend", '<img src="data:," onerror="window.ran = 1">')`);
  await expect.poll(() => violations).toEqual(["inline"]);
  expect(await page.evaluate("window.ran")).toBeUndefined();
});
