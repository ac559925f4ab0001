import { existsSync } from "node:fs";
import { devNull } from "node:os";
import { join } from "node:path";
import { parse as parseToml } from "smol-toml";
import { z } from "zod";
import { linesOf, sourceAt, type Machine, type Source } from "./machine";

// Where pip, uv and Poetry install from. With several indexes, which one a package comes from is not known.

const SEVERAL = "More than one index is set, or one in a form that is not read.";

const INDEXES: Record<string, (machine: Machine) => Promise<string>> = {
  pip: pipIndex,
  uv: uvIndex,
  // Poetry has no index for a whole machine, and reads none of pip's settings.
  poetry: (machine) => shownByPip(machine, { PIP_CONFIG_FILE: devNull, PIP_INDEX_URL: "", PIP_PYPI_URL: "" }),
};

/** The JSON API lies beside the simple index. */
export async function pythonSource(machine: Machine, manager: string): Promise<Source> {
  const index = await INDEXES[manager]?.(machine);
  const source = sourceAt(index ?? "");
  return { ...source, base: source.base.replace(/\/simple$/, "") };
}

async function pipIndex(machine: Machine): Promise<string> {
  const values = new Map<string, string>();
  for (const file of pipFiles(machine)) {
    let section = "";
    for (const line of linesOf(machine.settings(file))) {
      const [, heading, key = "", value = ""] = /^\[(.*)\]$|^(?:--)?([\w-]+)\s*[=:]\s*(.*)$/.exec(line) ?? [];
      if (heading === undefined) values.set(`${section}.${key.toLowerCase().replaceAll("_", "-")}`, value);
      else section = heading;
    }
  }
  const set = (key: string): string | undefined =>
    machine.variable(`PIP_${key.replaceAll("-", "_")}`) ?? values.get(`install.${key}`) ?? values.get(`global.${key}`);
  if (["extra-index-url", "find-links", "no-index"].some((key) => set(key) !== undefined)) throw new Error(SEVERAL);
  return set("index-url") ?? shownByPip(machine);
}

/** From the weakest to the strongest. */
function pipFiles(machine: Machine): string[] {
  const [named, environment] = [machine.variable("PIP_CONFIG_FILE"), machine.variable("VIRTUAL_ENV")];
  if (named === devNull) return [];
  const onMac = "Library/Application Support/pip/pip.conf";
  const user = [join(machine.home, ".pip/pip.conf"), machine.inConfigFolder("pip/pip.conf"), join(machine.home, onMac)];
  return [
    ...[...machine.inSharedFolders("pip/pip.conf"), "/etc/pip.conf", `/${onMac}`],
    ...(named !== undefined && existsSync(named) ? [] : user),
    ...(environment === undefined ? [] : [join(environment, "pip.conf")]),
    ...(named === undefined ? [] : [named]),
  ];
}

/** pip's help is the one place where it tells which index is in force, set or not. */
async function shownByPip(machine: Machine, env?: Record<string, string>): Promise<string> {
  const help = await machine.ask("python3", ["-m", "pip", "install", "--help"], env);
  return /Package Index \(default\s+(\S+)\)/.exec(help)?.[1] ?? "";
}

async function uvIndex(machine: Machine): Promise<string> {
  const set = (name: string): string | undefined => machine.variable(`UV_${name}`);
  if (["INDEX", "EXTRA_INDEX_URL", "FIND_LINKS", "NO_CONFIG"].some(set)) throw new Error(SEVERAL);
  const usual = [machine.inConfigFolder("uv/uv.toml"), ...machine.inSharedFolders("uv/uv.toml"), "/etc/uv/uv.toml"];
  const inFiles = [set("CONFIG_FILE") ?? usual].flat().map((file) => indexInToml(machine.settings(file)));
  const given = set("DEFAULT_INDEX")?.replace(/^[\w-]+=/, "") ?? set("INDEX_URL") ?? inFiles.find(Boolean);
  if (given !== undefined) return given;
  const help = await machine.ask("uv", ["pip", "install", "--help"]);
  return /default package index \(by default:\s+<(\S+)>/.exec(help)?.[1] ?? "";
}

const unset = z.never().optional();
const NO_OTHER = { "extra-index-url": unset, "no-index": unset, "find-links": unset };
const uvSchema = z.object({
  ...NO_OTHER,
  "index-url": z.string().optional(),
  index: z.tuple([z.object({ url: z.string(), default: z.literal(true) })]).optional(),
  // What stands under `[pip]` holds for only some of uv's commands.
  pip: z.object({ ...NO_OTHER, "index-url": unset, index: unset }).optional(),
});

/** Either `index-url`, or one `[[index]]` that is the default. */
function indexInToml(text: string): string | undefined {
  const { data } = uvSchema.safeParse(parseToml(text));
  if (!data || (data.index && data["index-url"] !== undefined)) throw new Error(SEVERAL);
  return data.index?.[0].url ?? data["index-url"];
}
