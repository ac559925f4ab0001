// Makes the fixtures of the version in package.json. docs/compatibility.md says when.
import { existsSync } from "node:fs";
import { cp, mkdir, mkdtemp, readdir, readFile, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import path from "node:path";
import { gunzipSync } from "node:zlib";
import { ENTRY_TYPES } from "@/lib/schema/event";
import { backUp } from "@/server/ithz/backup/backup";
import { shippedPackFiles } from "@/server/shipped-packs";
import { commandsIn } from "../commands";
import { storageOf, surfaces } from "../surfaces";
import { json, makeLedger, PACKS, TEST_KEYS } from "./ledger";

/** Each command that needs no server, and each way in which one ends. */
const COMMANDS = [
  "replay inputs/run.jsonl --pack packs/lender.yaml",
  "replay inputs/absent.jsonl",
  "pack draft inputs/run.jsonl",
  "pack check packs/lender.yaml",
  "verify bundles/case.jsonl",
  `verify bundles/case.jsonl --owner ${"0".repeat(64)}`,
  "report bundles/case.jsonl --out report.html",
  "restore gate.backup --check",
  "roles inputs/team",
  "init inputs/fresh",
  "audit inputs/team",
  "scan inputs/team/helper.agent.md",
];

async function namesIn(folder: string, ending: string) {
  return (await readdir(folder)).filter((name) => name.endsWith(ending)).map((name) => path.join(folder, name));
}

/** Unzipped, so that it can be reviewed. */
async function backupOf(dataDir: string) {
  for (const file of await namesIn(dataDir, ".pem")) await writeFile(file, `${TEST_KEYS}\n${await readFile(file)}`);
  const pieces: Uint8Array[] = [];
  await backUp({ dataDir, migrations: path.resolve("drizzle") }, true, async (bytes) => void pieces.push(bytes));
  return gunzipSync(Buffer.concat(pieces)).toString();
}

async function makeFiles(dataDir: string) {
  const files = await makeLedger(dataDir);
  // Only an earlier release's ledger can have an upgrade.
  const owed = [...ENTRY_TYPES].filter((type) => type !== "core.upgraded");
  const missing = owed.filter((type) => !files["bundles/whole.jsonl"].includes(`"type":"${type}"`));
  if (missing.length > 0) throw new Error(`The ledger has no ${missing.join(", ")}. Add it in test/releases/make.`);
  files["backup.jsonl"] = await backupOf(dataDir);
  files["storage.json"] = json(await storageOf(dataDir));
  for (const file of [...shippedPackFiles(".").values(), ...(await namesIn(PACKS, ".yaml"))])
    files[`packs/${path.basename(file)}`] = await readFile(file, "utf8");
  for (const [name, describe] of Object.entries(surfaces)) files[`${name}.json`] = json(describe());
  return files;
}

async function inScratch<T>(work: (scratch: string) => Promise<T>): Promise<T> {
  const scratch = await mkdtemp(path.join(tmpdir(), "countersign-release-"));
  return work(scratch).finally(() => rm(scratch, { recursive: true, force: true }));
}

const { version } = JSON.parse(await readFile("package.json", "utf8"));
const folder = path.join("test/releases", version);
if (existsSync(folder)) {
  console.error(`${folder} exists, and a release's fixtures never change. Raise the version in package.json first.`);
  process.exit(1);
}

for (const [name, text] of Object.entries(await inScratch(makeFiles))) {
  await mkdir(path.dirname(path.join(folder, name)), { recursive: true });
  await writeFile(path.join(folder, name), text);
}
await cp("test/releases/make/inputs", path.join(folder, "inputs"), { recursive: true });
const outcomes = await inScratch(async (scratch) => {
  const run = await commandsIn(folder, scratch);
  return Promise.all(COMMANDS.map(async (line) => ({ line, ...(await run(line)) })));
});
await writeFile(path.join(folder, "commands.json"), json(outcomes));
console.log(`Wrote ${folder}.`);
