import { readdirSync, readFileSync } from "node:fs";
import { expect, it, onTestFinished } from "vitest";
import { sha256 } from "@/lib/base/hash";
import { move } from "@/lib/client/signing";
import { countersign } from "@/test/command-line";
import { startDeployment } from "@/test/deployment";
import { releases } from "@/test/releases/releases";
import { scratchFolder } from "@/test/scratch-folder";
import { RELEASED } from "./shipped-packs";

const shipped = ["packs", "examples/packs"]
  .flatMap((folder) => readdirSync(folder))
  .flatMap((file) => /^(.+)\.yaml$/.exec(file)?.[1] ?? []);

it("knows every pack that ships, as each release shipped it", () => {
  const hashes = (name: string) =>
    releases.flatMap(({ at, text }) =>
      readdirSync(at("packs")).includes(`${name}.yaml`) ? [sha256(text(`packs/${name}.yaml`))] : [],
    );
  expect(RELEASED).toEqual(Object.fromEntries(shipped.map((name) => [name, [...new Set(hashes(name))]])));
});

it("offers a newer pack until it is signed, and leaves an edited one alone", async () => {
  const { owner, context, url, close } = await startDeployment();
  onTestFinished(close);
  const offered = async () => (await owner.client.call("listNewerPacks")).packs;
  const home = scratchFolder();
  async function notices() {
    const env = { COUNTERSIGN_URL: url, HOME: home, COUNTERSIGN_HOME: home };
    const { json } = await countersign(["doctor", "--json"], env, { cwd: home });
    return json.checks.filter(({ name }) => name === "packs");
  }
  expect(await offered()).toEqual([]);

  const released = (name: string) => releases[0].text(`packs/${name}.yaml`);
  await owner.apply(released("banking"));
  await owner.apply(`${released("slack")}# Ours.\n`);
  const newer = (name: string) => `${readFileSync(`examples/packs/${name}.yaml`, "utf8")}# Newer.\n`;
  for (const name of ["banking", "slack", "travel"]) context.shipped.set(name, newer(name));

  const amendment = { pack: "banking", base: sha256(released("banking")), source: newer("banking") };
  expect(await offered()).toEqual([amendment]);
  expect(await notices()).toMatchObject([{ status: "warning", message: expect.stringContaining("apply banking") }]);

  expect(await move(owner, { type: "amend", ...amendment })).toMatchObject({ status: "carried" });
  expect([await offered(), await notices()]).toEqual([[], []]);
}, 120_000);
