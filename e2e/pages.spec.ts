import { expect, test } from "./fixtures";
import { expectSound, expectSteady } from "./page-checks";
import { joinByApi } from "./people-by-api";
import { button, holds, join, openPage, openRun, openTab, region, withReason } from "./steps";

test("every page is accessible and fits a phone", async ({ page, deployment }) => {
  async function shows(text: string, axe: "twice" | "once" = "once") {
    await expect(page.getByText(text).first()).toBeVisible();
    await expectSound(page, axe);
  }
  async function visit(address: string, text: string) {
    await page.goto(address);
    await shows(text);
  }

  await visit("/nowhere", "No such page");
  await visit("/join", "Join with a code");
  await visit(deployment.setupLink.replace("localhost", "127.0.0.1"), "not an IP address");
  await page.getByRole("link", { name: "Open this page at" }).click();
  await expect(page).toHaveURL(deployment.setupLink);
  await expect(page.getByRole("radio", { name: "A passkey" })).toBeChecked();
  await join(page, deployment.setupLink, "Owner");
  await expectSound(page, "once");

  await button(page, "Run the demo").click();
  await holds(page).waitFor();
  await expectSound(page);
  await holds(page).click();
  await button(page, "Halt").waitFor();
  await expectSound(page);
  await button(page, "Halt").click();
  await page.getByRole("radio", { name: "everything" }).check();
  await expectSound(page, "once");
  await button(page, "Cancel").click();

  await expectSteady(page, page.url(), /Approve and sign/);
  await expectSteady(page, "/", /Scripted demo/);
  await withReason(page, "Stop everything", "A drill.", "Halt now");
  await region(page, "Standing halts").waitFor();
  await expectSteady(page, "/", /Standing halts/);
  await expectSound(page);
  await withReason(page, "Retract", "The drill is over.", "Sign the retraction");
  await expect(region(page, "Standing halts")).toBeHidden();

  await openPage(page, "Constitution");
  await shows("A halt is final");
  await openPage(page, "Ledger");
  await shows("Checked in this browser", "twice");
  await openPage(page, "Settings");
  await shows("One person");
  for (const [tab, text] of [
    ["agents", "Scripted demo"],
    ["notifications", "No destination is set"],
    ["retention", "No legal hold stands"],
    ["server", "First owner’s fingerprint"],
  ]) {
    await openTab(page, `tab=${tab}`);
    await shows(text);
  }

  await button(page, "Sign out").click();
  await button(page, "Sign in as Owner").waitFor();
  await expectSteady(page, "/", /Sign in as Owner/);
  await expectSound(page);

  await test.step("a chosen theme outranks the system's, and lasts", async () => {
    const background = () => page.evaluate(() => getComputedStyle(document.body).backgroundColor);
    const dark = await background();
    await button(page, "Switch to light").click();
    await page.reload();
    await expect(button(page, "Theme: light")).toBeVisible();
    expect(await background()).not.toBe(dark);
  });
});

test("an agent's text stays text, and none of it is out of reach", async ({ page, deployment }) => {
  const owner = await joinByApi(page, deployment, "Owner");
  const agent = await openRun(deployment, await owner.agentKey("filesystem"));

  const markup = '<img src=x onerror="throw 1"><b>bold';
  const same = Array.from({ length: 5000 }, (_, n) => `line ${n}\n`).join("");
  await agent.overwrite(`${markup}report\u202Etxt.exe`, same, `${same}${"x".repeat(30_000)}END-OF-LINE\n`, {
    command: "cat \u05D0 > \u05D1/\u05D2",
    padded: `harmless${"\n".repeat(200)}AFTER-BLANK-LINES`,
    nested: { list: [...Array(500).keys(), "END-OF-LIST"] },
    ...Object.fromEntries(Array.from({ length: 60 }, (_, n) => [`filler${n}`, n])),
    "zero\u200Bwidth": "LAST-ARGUMENT",
  });

  await page.goto("/");
  await expect(holds(page)).toContainText(`${markup}reportU+202Etxt.exe`);
  await expectSound(page, "once");
  await holds(page).click();
  await expect(page.getByRole("heading", { level: 1 })).toContainText(`${markup}reportU+202Etxt.exe`);
  await expectSound(page, "once");

  const [changes, args] = [region(page, "Proposed changes"), region(page, "Arguments")];
  await expect(button(changes, "4,997 unchanged lines")).toBeVisible();
  await expect(changes).not.toContainText("END-OF-LINE");
  await button(changes, "29,011 more characters").click();
  await expect(changes).toContainText("END-OF-LINE");

  await button(args, "36 more arguments").click();
  const cut = button(args, "more characters");
  await expect(cut).toHaveCount(3);
  for (let left = 3; left > 0; left--) await cut.first().click();
  const whole = await args.innerText();
  for (const text of ["END-OF-LINE", "AFTER-BLANK-LINES", "END-OF-LIST", "LAST-ARGUMENT", "U+200B"]) {
    expect(whole.includes(text), text).toBe(true);
  }

  // Left to the browser, these three Hebrew names would stand in the opposite order.
  const places = await args
    .getByText(/^[\u05D0-\u05D2]$/)
    .evaluateAll((names) => names.map((name) => name.getBoundingClientRect().left));
  expect(places).toHaveLength(3);
  expect(places).toEqual(places.toSorted((a, b) => a - b));

  await expect(page.locator("main img, main b")).toHaveCount(0);
  expect(await page.getByRole("main").innerText()).not.toMatch(/[\u202E\u200B]/);
});
