import { readFileSync } from "node:fs";
import * as limits from "@/lib/base/limits";
import { DAY_MS, HOUR_MS, MINUTE_MS } from "@/lib/base/time";
import { VARIABLES, type Variable } from "@/server/settings/variables";
import { code, mapValues, table, type Blocks } from "./markdown";

const number = (value: number): string => value.toLocaleString("en");

function variablesTable(section: Record<string, Variable>): string {
  const rows = Object.entries(section).map(([name, { sets, usual, unset = "None" }]) => [
    code(name),
    sets,
    usual === undefined ? unset : typeof usual === "number" && name !== "PORT" ? number(usual) : code(String(usual)),
  ]);
  return table(["Variable", "Sets", "Default"], rows);
}

/** By how a constant's name ends, from the largest unit. */
const UNITS: Record<string, Record<string, number>> = {
  MS: { days: DAY_MS, hours: HOUR_MS, minutes: MINUTE_MS, seconds: 1000 },
  SECONDS: { seconds: 1 },
  BYTES: { MiB: 1024 * 1024, KiB: 1024, bytes: 1 },
  CHARS: { characters: 1 },
};

function amountOf(name: string): string {
  const value = limits[name as keyof typeof limits] as number;
  const units = Object.entries(UNITS[name.split("_").at(-1) ?? ""] ?? {});
  const [unit, size] = units.find(([, size]) => value % size === 0) ?? ["", 1];
  return `${number(value / size)} ${value === size ? unit.replace(/s$/, "") : unit}`;
}

/** The constants whose comment starts with this tag. Comments cost the hook nothing, as a table of words would. */
function limitsTable(tag: string, heading: string): string {
  const tagged = new RegExp(String.raw`^/\*\* @${tag} (.+) \*/\nexport const (\w+)`, "gm");
  const found = [...readFileSync("lib/base/limits.ts", "utf8").matchAll(tagged)];
  return table(
    [heading, "Limit"],
    found.map(([, words = "", name = ""]) => [words, amountOf(name)]),
  );
}

export function settingBlocks(): Blocks {
  return {
    ...mapValues(VARIABLES, variablesTable),
    sizes: limitsTable("size", "Size"),
    times: limitsTable("time", "Time"),
    queue: limitsTable("queue", "For one caller"),
  };
}
