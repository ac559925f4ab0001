import { readdirSync, readFileSync } from "node:fs";
import { changedFile, changesOf, lostFile } from "@/test/actual-changes";
import { expect, test } from "./fixtures";
import { hookedAgent } from "./hooked-agent";
import { expectFits, expectSound } from "./page-checks";
import { joinByApi } from "./people-by-api";
import { button, openPage, openRun, region, snippet } from "./steps";

const LOSSES = "A call removed or replaced unsaved work";
const MARKUP = "<img src=x onerror=alert(1)>";
const NOTES = Array.from({ length: 300 }, (_, n) => `idea ${n}\n`).join("");
const TIDY = `rm notes.md
sed -i 's/net . 1.19/net * (1 + vat)/' src/basket.ts
echo SMTP_PASSWORD=Spring88 >> .env
echo Tidied.
`;

test("a script deletes unsaved work, and the command on the page brings it back", async ({ page, deployment }) => {
  const owner = await joinByApi(page, deployment, "Owner");
  const agent = hookedAgent(deployment, await owner.agentKey("coding"));
  agent.write({
    ".gitignore": ".env\n",
    "scripts/tidy.sh": TIDY,
    "src/basket.ts": "const vat = 0.2;\nexport const total = net * 1.19;\n",
  });
  agent.commit();
  agent.write({ "notes.md": NOTES, ".env": "DB_PASSWORD=Winter77\n" });
  const contents = () =>
    Object.fromEntries(
      readdirSync(deployment.workspace, { recursive: true, withFileTypes: true })
        .map((entry) => ({ entry, path: `${entry.parentPath}/${entry.name}` }))
        .filter(({ entry, path }) => entry.isFile() && !path.includes("/.git/"))
        .map(({ path }) => [path, readFileSync(path, "utf8")]),
    );
  const [inbox, actual] = [region(page, LOSSES), region(page, "What really changed")];

  const atStart = contents();
  await page.goto("/");
  await agent.prompt("Write down a plan, and tidy the shop.");
  expect(await agent.run("echo Tidy up. > plan.md")).toBe("");
  const beforeTidy = contents();
  const told = await agent.run("sh scripts/tidy.sh > tidy.txt");
  const afterTidy = contents();
  expect(Object.values(afterTidy)).not.toContain(NOTES);

  await test.step("the agent and the inbox are told the same command", async () => {
    await expect(inbox).toContainText("Removed notes.md");
    expect(told).toContain(await inbox.getByText(/^countersign undo case_/).innerText());
  });

  await test.step("the case shows each file, and no secret", async () => {
    await inbox.getByRole("link").click();
    await expect(actual).toContainText("changed 4 files");
    await expect(actual.getByText("Not predicted")).toHaveCount(3);
    await expect(actual.getByRole("deletion")).toContainText("net * 1.19");
    await expect(actual).toContainText("SMTP_PASSWORD=••••");
    await expect(actual).toContainText("All of this can be undone");
    await expect(region(page, "Predicted changes")).toContainText("tidy.txt");
    expect(await page.content()).not.toMatch(/Winter77|Spring88|idea 7/);
  });

  await test.step("the case's command puts every byte back, and can be taken back", async () => {
    const undone = await agent.paste(await snippet(page, "Command to undo this case"));
    expect(undone).toMatchObject({ code: 0, stderr: "" });
    expect(contents()).toEqual(beforeTidy);
    await expect(actual).toContainText("That put back 4 files.");
    await expect(actual.getByText("Put back", { exact: true })).toHaveCount(4);

    await agent.paste(undone.stdout.split("To take this back: ")[1].trim());
    expect(contents()).toEqual(afterTidy);
    await expect(actual).toContainText("Undone, and then redone");
  });

  await test.step("the run's command takes back both calls, which empties the inbox", async () => {
    await page.getByRole("link", { name: "See the run" }).click();
    await expect(region(page, "Timeline")).toContainText("It changed 1 file, as predicted.");
    expect(await agent.paste(await page.getByText(/^countersign undo --run/).innerText())).toMatchObject({ code: 0 });
    expect(contents()).toEqual(atStart);
    await expect(region(page, "Timeline").getByText("Undone", { exact: true })).toHaveCount(2);
    await openPage(page, "Inbox");
    await expect(page.getByText("Undone", { exact: true })).toHaveCount(2);
    await expect(inbox).toHaveCount(0);
  });
});

test("a report with odd names, missing copies and late changes is shown as it was sent", async ({
  page,
  deployment,
}) => {
  const at = (name: string) => `${deployment.workspace}/${name}`;
  const owner = await joinByApi(page, deployment, "Owner");
  const { client, run } = await openRun(deployment, await owner.agentKey("coding"), "Tidy the shop.");
  await owner.logInCli(deployment);
  await page.goto("/");

  const files = { [at("todo.md")]: { exists: false }, [at("build.log")]: { exists: false } };
  const args = { command: "npm run tidy > build.log && echo done > todo.md" };
  const { id, status } = await client.call("propose", {
    id: run,
    body: { tool: "Bash", args, facts: { files }, redeem: true },
  });
  expect(status).toBe("allowed");
  const hunks = `@@ -7,3 +7,3 @@\n const vat = 0.2;\n-export const total = net * 1.19;\n+export const total = net * (1 + vat);\n // ${MARKUP}`;
  const changes = changesOf(
    lostFile(at("notes/ideas\u202e.md"), { lines: { added: 0, removed: 300 } }),
    changedFile(at("data/shop.db"), { undo: "no", predicted: false }),
    changedFile(at("src/basket.ts"), { predicted: false, hunks, lines: { added: 9, removed: 1 } }),
    changedFile(at("build.log"), {
      how: "added",
      before: null,
      undo: "copy",
      lines: { added: 1, removed: 0 },
      hunks: "@@ -0,0 +1,1 @@\n+Tidied.",
    }),
  );
  await client.call("report", { id, body: { ok: true, result: "done", changes } });
  const tell = (
    cause: "undo" | "redo" | "late",
    sent = changesOf(...changes.files.filter(({ undo }) => undo !== "no")),
  ) => client.call("reportChanges", { id, body: { cause, changes: sent } });
  const [inbox, actual] = [region(page, LOSSES), region(page, "What really changed")];

  await test.step("the inbox shows it without a reload, and so does the terminal", async () => {
    await expect(inbox).toContainText("Removed notes/ideasU+202E.md");
    await expect(inbox).toContainText(`countersign undo ${id}`);
    await expectSound(page);
    await expectFits(page);
    expect((await deployment.cli("inbox")).stdout).toContain(`countersign undo ${id}`);
    expect((await deployment.cli("cases")).stdout).toContain("Ran; changed 4 files; unsaved work lost in 1");
  });

  await test.step("the case sets what happened against what was predicted", async () => {
    await inbox.getByRole("link").click();
    await expect(actual).toContainText("unsaved work in 1 file");
    await expect(actual.getByText("Not predicted")).toHaveCount(3);
    await expect(actual.getByRole("deletion")).toContainText("net * 1.19");
    await expect(actual).toContainText(MARKUP);
    await expect(actual).toContainText("cut here, before 8 more changed lines");
    await expect(actual).toContainText("Predicted, and not seen to changetodo.md");
    await expect(actual).toContainText("Part of this can be undone");
    await expect(region(page, "Predicted changes")).toContainText("todo.md");
    expect(await snippet(page, "Command to undo this case")).toBe(`countersign undo ${id}`);
    await expectSound(page);
    await expectFits(page);
  });

  await test.step("it follows an undo, a redo and late changes", async () => {
    await tell("undo");
    await expect(actual).toContainText("That put back 3 files. No copy was kept of 1 other.");
    await expect(actual.getByText("Put back", { exact: true })).toHaveCount(3);
    await expect(page.getByRole("figure", { name: "Command to undo this case" })).toHaveCount(0);
    await tell("redo");
    await expect(actual).toContainText("Undone, and then redone");
    await tell("late", { ...changesOf(changedFile(at("out/a.js"), { predicted: false })), count: 121 });
    await expect(actual).toContainText("changed 4 files, and 121 later");
    await expect(actual).toContainText("And 120 more files");
  });

  await test.step("the run shows it in brief", async () => {
    await page.getByRole("link", { name: "See the run" }).click();
    await expect(region(page, "Timeline")).toContainText("Unsaved work lost");
    await expect(region(page, "Timeline")).toContainText("Changed src/basket.ts");
    await expect(page.getByText(`countersign undo --run ${run}`)).toBeVisible();
    await expectSound(page);
    await expectFits(page);
  });

  await test.step("a dismissal takes it out of the inbox, on the record", async () => {
    await openPage(page, "Inbox");
    await button(inbox, "Dismiss").click();
    await expect(inbox).toHaveCount(0);
    await page.goto(`/cases/${id}`);
    await expect(actual).toContainText("Owner dismissed this");
    await page.getByText("Ids, hashes and ledger entries").click();
    await expect(page.getByRole("link", { name: "Loss dismissed" })).toHaveCount(1);
  });
});
