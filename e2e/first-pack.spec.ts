import { execFile } from "node:child_process";
import { cp, mkdir, readFile, symlink, writeFile } from "node:fs/promises";
import path from "node:path";
import { readSection, root } from "@/test/manual";
import { countersign, type Deployment } from "./deployment";
import { drop } from "./drop";
import { expect, test } from "./fixtures";
import { joinByApi } from "./people-by-api";
import { button, holds, region } from "./steps";

/** Follows the walk-through in docs/packs.md block by block, in a copy of the example. */
async function follow({ folder, url }: Deployment) {
  const blocks = readSection("docs/packs.md", "Your first pack").blocks;
  const [cwd, bin] = [path.join(folder, "help-desk"), path.join(folder, "bin")];
  for (const name of ["server.js", "run.jsonl"])
    await cp(path.join(root, "examples/help-desk", name), path.join(cwd, name));
  await writeFile(path.join(folder, "package.json"), '{"type": "module"}');
  await symlink(path.join(root, "node_modules"), path.join(folder, "node_modules"));
  await mkdir(bin);
  await symlink(countersign, path.join(bin, "countersign"));
  const env = {
    PATH: `${bin}:${process.env.PATH}`,
    HOME: path.join(folder, "home"),
    NODE_ENV: "production" as const,
    MCP_INSPECTOR_SECRET_STORE: "memory",
    npm_config_offline: "true",
  };

  const take = (language: string) => {
    expect(blocks[0]?.language).toBe(language);
    return blocks.shift()?.code ?? "";
  };
  return {
    left: () => blocks,
    file: (name: string) => path.join(cwd, name),
    save: (name: string) => writeFile(path.join(cwd, name), take("yaml")),
    /** Runs the next commands. They must print each line that the page shows under them, and no warning. */
    async run({ fails = false } = {}) {
      const commands = take("sh").replaceAll("http://localhost:3000", url);
      const shown = blocks[0]?.language === "text" ? take("text") : "";
      const { failed, printed } = await new Promise<{ failed: boolean; printed: string }>((resolve) =>
        execFile("sh", ["-ec", commands], { cwd, env }, (error, stdout, stderr) =>
          resolve({ failed: error !== null, printed: stdout + stderr }),
        ),
      );
      expect(failed, printed).toBe(fails);
      expect(printed).not.toContain("Warning:");
      for (const line of shown.split("\n")) expect(printed).toContain(line);
    },
  };
}

test("a policy author follows the manual from an MCP server to a signed call", async ({ page, deployment }) => {
  const manual = await follow(deployment);

  await test.step("draft a pack", () => manual.run());
  await test.step("write the policy, and replay it", async () => {
    await manual.save("help-desk.yaml");
    await manual.run();
  });
  await test.step("the Lab agrees", async () => {
    await page.goto("/lab");
    await expect(page.getByRole("status", { name: "Outcome" }).first()).toBeVisible();
    await drop(page, { "run.jsonl": await readFile(manual.file("run.jsonl"), "utf8") });
    await button(page, "Edit the pack").click();
    await region(page, "Pack editor").getByLabel("Choose a file").setInputFiles(manual.file("help-desk.yaml"));
    await expect(region(page, "Pack editor")).toContainText("help-desk.yaml");
    await expect(page.getByRole("main")).toContainText(/Stateful:\s*3 stopped\s*first at step 10/);
  });
  await test.step("apply it", async () => {
    const owner = await joinByApi(page, deployment, "Author");
    await owner.logInCli(deployment);
    await manual.run();
  });
  await test.step("put the gateway in front", () => manual.run());
  await test.step("a look-up is allowed", () => manual.run());
  await test.step("a large refund is held until it is signed", async () => {
    await page.goto("/");
    const sign = async () => {
      await holds(page).click();
      await expect(page.getByRole("heading", { level: 1 })).toContainText("Refund 480 EUR on order A-1002");
      await button(page, "Approve and sign").click();
      await expect(region(page, "Outcome")).toContainText("Completed");
    };
    await Promise.all([manual.run(), sign()]);
  });
  await test.step("a refund past the price is denied", () => manual.run({ fails: true }));

  expect(manual.left()).toEqual([]);
});
