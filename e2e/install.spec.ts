import { exec } from "node:child_process";
import { once } from "node:events";
import { copyFile, readdir, readFile, stat, writeFile } from "node:fs/promises";
import { get, type IncomingMessage } from "node:http";
import path from "node:path";
import { json } from "node:stream/consumers";
import { promisify } from "node:util";
import { root } from "./deployment";
import { expect, test } from "./fixtures";
import { button, holds, join, logInCli, region } from "./steps";

const SHIPPED =
  /^(\.next|bin|dist|docs|drizzle|examples|packs|public|python)\/|^(package\.json|(README|CHANGELOG)\.md|.*LICENSES?)$/;
const NEVER_SHIPPED = /\.test\.|\.map$|\.nft\.json$|cache(__)?\/|\.env|\.pem$/;

const RUN = {
  cwd: "/project",
  messages: [
    { role: "user", content: "Tidy up." },
    ...["ls", "rm -rf /"].map((command, id) => ({
      role: "assistant",
      tool_calls: [{ id: `${id}`, function: { name: "Bash", arguments: JSON.stringify({ command }) } }],
    })),
  ],
};

const AGENT = `import { connect } from "countersign";
const [url, key] = process.argv.slice(2);
const run = await connect({ url, key }).openRun("List the folders.");
console.log(await run.guard("list_allowed_directories", () => "the tool ran")({}));`;

const npm = async (words: string, cwd: string) =>
  (await promisify(exec)(`npm ${words}`, { cwd, maxBuffer: Infinity })).stdout;

async function changeTimes(folder: string) {
  const names = [".", ...(await readdir(folder, { recursive: true }))];
  return Promise.all(names.map(async (name) => [name, (await stat(path.join(folder, name))).mtimeMs]));
}

test.use({ started: false, embedded: true });

test("the tarball, installed in an empty folder", async ({ page, deployment }) => {
  const { folder, url } = deployment;
  const installed = path.join(folder, "node_modules/countersign");
  const [{ filename, files }] = JSON.parse(await npm(`pack --json --ignore-scripts "${root}"`, folder));

  await test.step("installs with its declared dependencies alone", async () => {
    await writeFile(path.join(folder, "package.json"), "{}");
    // npm keeps of this lockfile what the package asks for. So it finds all in its cache, and no release fails this test.
    await copyFile(path.join(root, "package-lock.json"), path.join(folder, "package-lock.json"));
    await npm(`install --prefer-offline --no-audit --no-fund ./${filename}`, folder);
    await expect(readFile(path.join(folder, "node_modules/typescript/package.json"))).rejects.toThrow("ENOENT");
    deployment.program = path.join(folder, "node_modules/.bin/countersign");
  });

  await test.step("holds nothing stray, and no path of the machine that built it", async () => {
    const names: string[] = files.map((file) => file.path);
    expect(names.filter((name) => !SHIPPED.test(name) || NEVER_SHIPPED.test(name))).toEqual([]);
    // A whole path: a project in /app is not named by "components/app".
    const ownPath = new RegExp(`(["'\`]|file://)${root.replace(/\W/g, "\\$&")}\\b`);
    const texts = await Promise.all(names.map((name) => readFile(path.join(installed, name), "latin1")));
    expect(names.filter((_, at) => ownPath.test(texts[at]))).toEqual([]);
  });

  const asInstalled = await changeTimes(installed);

  await test.step("serves the pages, whatever the project around it tells Next", async () => {
    await writeFile(path.join(folder, "next.config.js"), 'throw new Error("This belongs to another project.");');
    await deployment.start();
    expect((await fetch(`${url}/lab`)).headers.get("x-frame-options")).toBe("DENY");
    await join(page, deployment.setupLink, "Owner");
    await button(page, "Run the demo").click();
    await holds(page).click();
    await button(page, "Approve and sign").click();
    await expect(region(page, "Outcome")).toContainText("Completed");
    await logInCli(page, deployment);
  });

  await test.step("starts no second node for a path that only Next reads as the API's", async () => {
    // `fetch` would tidy the path.
    const [answer] = (await once(get(url, { path: "/./api/v1/instance" }), "response")) as [IncomingMessage];
    expect(answer.statusCode).toBe(404);
    expect(await json(answer)).toMatchObject({ error: { code: "not_found" } });
  });

  await test.step("guards a tool with the SDK", async () => {
    const { key } = JSON.parse((await deployment.cli("key", "create", "--role", "filesystem", "--json")).stdout);
    await writeFile(path.join(folder, "agent.mjs"), AGENT);
    expect(await deployment.run("agent.mjs", url, key)).toEqual({ code: 0, stdout: "the tool ran\n", stderr: "" });
  });

  await test.step("verifies and replays with no server", async () => {
    expect(await deployment.cli("export", "--out", "ledger.jsonl")).toMatchObject({ code: 0 });
    await deployment.stop();
    expect(await deployment.cli("verify", "ledger.jsonl")).toMatchObject({ code: 0 });

    await writeFile(path.join(folder, "run.jsonl"), JSON.stringify(RUN));
    const { steps } = JSON.parse((await deployment.cli("replay", "run.jsonl", "--json")).stdout);
    expect(steps.map(({ status }) => status === "allowed")).toEqual([true, false]);
    expect(await deployment.cli("pack", "test", "banking")).toMatchObject({ code: 0 });
  });

  await test.step("has written nothing into its installation, which may be read-only", async () => {
    expect(await changeTimes(installed)).toEqual(asInstalled);
  });

  await test.step("can load every command", async () => {
    // The three programs would start as they are loaded.
    const chunks = files
      .map((file) => file.path)
      .filter((name) => /^dist\/(?!(?:cli|local-server|tidy)\.js)[^/]+\.js$/.test(name));
    expect(chunks.length).toBeGreaterThan(40);
    const imports = chunks.map((name) => `import "./node_modules/countersign/${name}";`);
    await writeFile(path.join(folder, "all.mjs"), imports.join("\n"));
    expect(await deployment.run("all.mjs")).toEqual({ code: 0, stdout: "", stderr: "" });
  });
});
