import { ARABIC, fillWithAwkwardText, HEBREW, ROLE, TOOL } from "./awkward-text";
import { expect, test } from "./fixtures";
import { expectFits, expectSound, expectSteady, shiftOnLoad, SLIGHT_SHIFT } from "./page-checks";
import { enrolByApi, joinByApi } from "./people-by-api";
import { button, openTab, region } from "./steps";

const JUMPY = `<h1>A page</h1><p>${"Its text is pushed down by an answer. ".repeat(30)}</p><script>
fetch("/api/v1/instance").then(() => document.querySelector("h1").append(" that came late, on a second line"))</script>`;

test("long, unbroken and right-to-left text fits each page, and no page jumps as it loads", async ({
  page,
  deployment,
}) => {
  const owner = await enrolByApi(deployment.url, new URL(deployment.setupLink).hash.slice(1), ARABIC);
  const run = await fillWithAwkwardText(deployment, owner);
  await joinByApi(page, deployment, "Owner", await owner.invite("owner"));
  const phone = () => page.setViewportSize({ width: 375, height: 740 });
  await phone();

  async function load(address: string, shows: string) {
    await expectSteady(page, address, new RegExp(shows));
    await expectFits(page);
  }
  async function fits(shows: string) {
    await expect(page.getByRole("main")).toContainText(shows);
    await expectFits(page);
  }
  async function tab(query: string, shows: string) {
    await openTab(page, query);
    await fits(shows);
  }

  // These come first, as the check for jumps turns the browser's cache off.
  for (const [address, shows] of [
    ["/search?view=runs", ARABIC],
    ["/overview?tab=agents", ARABIC],
    ["/interruptions", "question"],
  ]) {
    await page.goto(address);
    await fits(shows);
  }

  await test.step("the check for jumps can fail", async () => {
    await page.route("/jumpy", (route) => route.fulfill({ contentType: "text/html", body: JUMPY }));
    expect((await shiftOnLoad(page, "/jumpy", /came late/)).score).toBeGreaterThan(SLIGHT_SHIFT);
  });

  await test.step("a run says who approved what the court objected to", async () => {
    await load(`/runs/${run}`, HEBREW);
    await expect(region(page, "Timeline")).toContainText(new RegExp(`objections upheldApproved by ${ARABIC}`));
  });

  await load("/search", "Needed no approval");
  await load("/capabilities", "Not yet collected");
  await load("/ledger", "Checked in this browser");
  await load("/lab", "Forbidden state");
  await load(`/verify?tool=${TOOL}`, "is whole");
  await load("/roles", "Has used");
  await tab("tab=history", `Signed by ${ARABIC}`);
  await load("/constitution?tab=packs", "Find its cases");
  await tab("tab=amendments", `Signed by ${ARABIC}`);
  await tab("tab=waivers", "2 of 2 uses left");
  await tab("tab=tiers", "permittedWm");

  await test.step("a permit is signed in the browser", async () => {
    const dialog = page.getByRole("dialog");
    await button(page, "Permit a target").click();
    await dialog.getByLabel("Role").selectOption(ROLE);
    await dialog.getByLabel("Tool").fill("bok");
    await dialog.getByLabel("Target").fill(HEBREW);
    await dialog.getByLabel("Reason").fill("A known supplier.");
    await button(dialog, "Sign the permit").click();
    await expect(dialog.getByRole("alert")).toContainText('has no tool "bok"');
    await expectSound(page, "once");
    await dialog.getByLabel("Tool").fill("post");
    await button(dialog, "Sign the permit").click();
    await expect(region(page, "Who may direct an agent")).toContainText(`${HEBREW} to post`);
    const { permits } = await owner.client.call("listPermits");
    expect(permits).toContainEqual(expect.objectContaining({ role: ROLE, tool: "post", target: HEBREW, run: null }));
  });
});
