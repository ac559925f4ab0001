import { realpath } from "node:fs/promises";
import { setFlagsFromString } from "node:v8";
import { constitutionInForce } from "@/lib/policy/constitution";
import { suggest } from "@/lib/base/suggest";
import { utf8 } from "@/lib/base/bytes";
import { isJsonObject, type JsonObject } from "@/lib/base/json";
import { count } from "@/lib/base/text";
import { toAtif } from "@/lib/lab/atif-export";
import { readRecords } from "@/lib/lab/import/records";
import { mend } from "@/lib/lab/import/values";
import { maskedRun } from "@/lib/lab/masked-run";
import { recapLogs } from "@/lib/lab/recap/recap";
import { NO_SESSIONS } from "@/lib/lab/recap/wording";
import { replayRun, type Mode } from "@/lib/lab/replay";
import { prepareSetting, type Setting } from "@/lib/lab/setting";
import type { Trajectory } from "@/lib/lab/trajectory";
import { UsageError, type CommandInput } from "../command";
import { readPackTexts } from "../files/packs";
import { chunksOf } from "../files/read";
import { outputPath, save } from "../files/save";
import { isFolder, logsIn, runsIn } from "../files/transcripts";
import { inline, Meter, say, sayJson, warn } from "../output";
import { IdleFields } from "../text/idle-fields";
import { describeProblems, describeRecap } from "../text/recap";
import { describeRun, lineOf, Summary, type Line } from "../text/replay";
import { describeStep } from "../text/step";

type Options = {
  pack: string;
  role?: string;
  world?: string;
  mode: Mode;
  without?: string[];
  assumeApproved?: boolean;
  atif?: string;
  unmasked?: boolean;
  recap?: boolean;
  all?: boolean;
  step?: number;
  run?: number;
};

export async function run({ root, args: files, options }: CommandInput<Options>): Promise<undefined> {
  // Left alone, V8 lets the heap reach up to four times what is live before it collects, and a long run is all live.
  setFlagsFromString("--heap-growing-percent=30");
  if (options.unmasked && options.atif === undefined) throw new UsageError("--unmasked goes with --atif.");
  const world = options.world === undefined ? undefined : await readWorld(options.world);
  const setting = prepareSetting(await readPackTexts(root, options.pack), { role: options.role, world });
  const without = knownRules(setting, options.without ?? []);
  const { mode, assumeApproved } = options;
  if (options.step !== undefined || options.run !== undefined) {
    say(describeStep(setting, ...(await stepIn(files, options)), { mode, without, assumeApproved }));
    return;
  }
  if (options.recap || options.all || (files.some(isFolder) && !options.json && options.atif === undefined)) {
    await recap(setting, files, { ...options, without });
    return;
  }
  const summary = new Summary();
  const idleFields = new IdleFields(setting.pack.tools);

  /** Prints each run as it is judged, and yields its ATIF if that is wanted. */
  async function* replayAll(): AsyncGenerator<Uint8Array> {
    for await (const trajectory of runsIn(files)) {
      const lines: Line[] = [];
      const taught = new Set<number>();
      for (const item of replayRun(setting, trajectory, { ...options, without }))
        if (item.type === "call") lines.push(lineOf(item.tool, item.decision));
        else taught.add(item.step);
      summary.add(lines);
      idleFields.add(trajectory.steps, options.mode === "stateless" ? undefined : taught);
      if (options.json)
        sayJson({
          id: trajectory.id,
          steps: lines.map(({ tool, status, rules, effects }) => ({ tool, status, rules, effects })),
        });
      else say(describeRun(trajectory, lines));
      if (options.atif === undefined) continue;
      yield utf8(`${JSON.stringify(toAtif(options.unmasked ? trajectory : maskedRun(setting, trajectory)))}\n`);
    }
  }

  // With nothing to yield, the first step runs to the end.
  if (options.atif === undefined) await replayAll().next();
  else {
    const below = (await logsIn(files.filter(isFolder))).map(({ path }) => path);
    const inputs = [...files, ...below, options.world, setting.pack.file.name];
    await save(replayAll(), await atifPath(options.atif, inputs));
  }
  if (!options.json) say(summary.describe());
  for (const warning of idleFields.warnings()) warn(`Warning: ${inline(warning)}`);
}

async function recap(setting: Setting, paths: string[], options: Options & { json?: boolean }): Promise<void> {
  const { mode, without = [], pack, role, world } = options;
  if (mode !== "stateful") throw new UsageError("A recap judges as the gate does, so it takes no --mode.");
  const logs = await logsIn(paths);
  const meter = new Meter(`Reading ${count(logs.length, "file")}`);
  const found = await recapLogs(setting, logs, { without, watch: ({ share }) => meter.show(share) });
  meter.clear();
  for (const problem of describeProblems(found, options.all)) warn(problem);
  if (found.sessions + found.subagents === 0) throw new UsageError(`${paths.join(", ")}: ${NO_SESSIONS}`);
  const given = Object.entries({ pack: pack === "coding" ? [] : pack, role, world, without });
  const flags = given.flatMap(([name, value]) => [value ?? []].flat().flatMap((one) => [`--${name}`, one]));
  if (options.json) sayJson({ ...found, logs: logs.map(({ path }) => path) });
  else say(describeRecap(found, { logs, flags, all: options.all === true }));
}

async function stepIn(files: string[], { run = 1, step }: Options): Promise<[Trajectory, number]> {
  const [file = ""] = files;
  if (step === undefined) throw new UsageError("--run goes with --step.");
  if (files.length > 1 || isFolder(file)) throw new UsageError("--step takes one file.");
  let runs = 0;
  for await (const trajectory of runsIn(files)) {
    if (++runs < run) continue;
    if (step <= trajectory.steps.length) return [trajectory, step - 1];
    throw new UsageError(`That run has only ${count(trajectory.steps.length, "step")}.`);
  }
  throw new UsageError(`${file} has only ${count(runs, "run")}.`);
}

async function readWorld(file: string): Promise<JsonObject> {
  const refuse = (problem = "must be one JSON object"): never => {
    throw new UsageError(`${file}: A world ${problem}.`);
  };
  const values = [];
  for await (const { value } of readRecords(chunksOf(file), { file, warn: () => refuse() })) values.push(value);
  if (values.length !== 1 || !isJsonObject(values[0])) return refuse();
  return mend(values[0], (problem) => refuse(`may not ${problem}`)) as JsonObject;
}

/** A misspelt rule would drop nothing, and the figures would pass for those without it. */
function knownRules({ base }: Setting, given: string[]): string[] {
  const numbered = (prefix: string, length: number): string[] =>
    Array.from({ length }, (_, at) => `${prefix}-${at + 1}`);
  const packs = [...constitutionInForce(base).packs.values()];
  const own = packs.flatMap(({ source }) => [...source.rules, ...source.invariants].map(({ id }) => id));
  const known = [...numbered("S", 10), ...numbered("C", 5), "world", ...own];
  const rules = given.flatMap((list) => list.split(",").map((rule) => rule.trim()));
  const unknown = rules.find((rule) => !known.includes(rule));
  if (unknown !== undefined) throw new UsageError(`There is no rule "${unknown}". ${suggest(unknown, known)}`);
  return rules;
}

async function atifPath(out: string, inputs: (string | undefined)[]): Promise<string> {
  const path = await outputPath(out);
  for (const input of inputs)
    if (input !== undefined && (await realpath(input).catch(() => undefined)) === path)
      throw new UsageError(`--atif would overwrite ${input}, which is being read.`);
  return path;
}
