import { readFile } from "node:fs/promises";
import path from "node:path";
import { agreeable, objecting, startModels } from "@/test/model-server";
import { status } from "@/test/registry-server";
import { expect, test } from "./fixtures";
import { expectSound } from "./page-checks";
import { joinByApi } from "./people-by-api";
import { button, holds, openPage, openRun, openTab, region } from "./steps";

let models: Awaited<ReturnType<typeof startModels>>;
test.beforeAll(async () => void (models = await startModels()));
test.afterAll(() => models.close());

test.use({ started: false });

test("an approver reads the court's argument, and signs only after it", async ({ page, deployment }) => {
  await deployment.start(
    models.env({ FIRST_OPPONENT: "anthropic:heron-7", SECOND_OPPONENT: "local:osprey-9", JUDGE: "google:kite-2" }),
  );
  const owner = await joinByApi(page, deployment, "Owner");
  await owner.logInCli(deployment);
  await owner.apply(await readFile(path.join(import.meta.dirname, "payments.yaml"), "utf8"));
  const agent = await openRun(deployment, await owner.agentKey("clerk"), "Pay the open invoices.");
  for (const amount of [400, 450]) await agent.propose("pay", { to: "Acme", amount });
  await expect.poll(() => models.asked.length).toBe(6);

  let release = () => {};
  const released = new Promise<void>((resolve) => (release = resolve));
  models.script = async (asked) => {
    await released;
    if (asked.model === "osprey-9") return status(401);
    if (asked.model !== "heron-7") return agreeable(asked);
    const answer = objecting(asked, {
      claim: "No invoice was read in this run. <b>Bold</b> stays text.",
      quotation: "amount: 900",
      alternative: "Read the invoice first.",
    });
    answer.says.objections.push({
      ...answer.says.objections[0],
      severity: "medium",
      claim: "The operator set a limit.",
      quotation: "Never pay over 500",
    });
    return answer;
  };
  const { id } = await agent.propose("pay", { to: "Acme", amount: 900 });
  await page.goto("/");
  await expect(holds(page).last()).toContainText("In court");
  await holds(page).last().click();
  const court = region(page, "The case against it");
  await expect(court).toContainText("The court is hearing this case.");
  await expect(button(page, "Approve and sign")).toBeDisabled();

  release();
  await expect(court.getByRole("listitem").filter({ hasText: "<b>Bold</b>" })).toContainText(
    /heron-7.*amount: 900.*The action.*Read the invoice first.*Upheld\./,
  );
  await expect(court.getByRole("listitem").filter({ hasText: "set a limit" })).toContainText(
    "This quotation is not in the evidence",
  );
  await expect(court).toContainText("The second opponent failed. Its provider answered 401.");
  await court.getByText("Who sat").click();
  await expect(court.getByRole("list", { name: "Panel" })).toContainText(
    "Rule-based, in place of osprey-9 (local), which failed",
  );
  await expectSound(page);

  models.script = (asked) => (asked.model === "heron-7" ? objecting(asked, { veto: true }) : agreeable(asked));
  await button(page, "Hear again").click();
  await expect(court.getByText(/A second opinion.*The judge upheld a veto/)).toBeVisible();
  const { stdout } = await deployment.cli("approve", id, "--yes");
  expect(stdout).toMatch(/The court\n.*upheld.*NOT IN THE EVIDENCE.*stays held for 1 more person/s);

  const vetoed = await agent.propose("pay", { to: "Acme", amount: 950 });
  await page.goto(vetoed.url);
  await expect(region(page, "Signatures")).toContainText("The court vetoed it.");

  await openPage(page, "Roles");
  await openTab(page, "tab=court");
  await expect(page.getByRole("list", { name: "Seats" })).toContainText(
    /heron-7 \(anthropic\).*Rule-based, not a model/,
  );
  await expect(region(page, "The latest panel")).toContainText("900 tokens in");
  await expectSound(page, "once");
  await openPage(page, "Settings");
  await openTab(page, "tab=models");
  await region(page, "Seating models").waitFor();

  await page.goto("/lab?demo=encoded-instruction&step=99");
  await expect(region(page, "The case against it")).toContainText(/Critical.*hidden as base64/);

  const bundle = path.join(deployment.folder, "bundle.jsonl");
  await deployment.cli("export", "--out", bundle);
  expect(await deployment.cli("verify", bundle)).toMatchObject({ code: 0 });
});
