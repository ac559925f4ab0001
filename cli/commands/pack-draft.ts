import { writeFile } from "node:fs/promises";
import { parse } from "node:path";
import { draftPack, sketchesOfCalls, sketchesOfList } from "@/lib/constitution/draft";
import type { Sketch } from "@/lib/constitution/draft-guess";
import { packSchema } from "@/lib/constitution/pack-schema";
import { count } from "@/lib/encoding/count";
import type { Json } from "@/lib/encoding/json";
import { readRecords } from "@/lib/trajectory/import/records";
import type { Call } from "@/lib/trajectory/trajectory";
import { commandSource, Upstream } from "@/server/gateway/upstream";
import { UsageError, type Invocation, type Outcome } from "../command";
import { fileError } from "../files";
import { inline, warn } from "../output";
import { chunksOf, runsIn } from "../transcripts";

type Options = { name?: string; out?: string };

export async function run({ args: [first = "", ...rest], options }: Invocation<Options>): Promise<Outcome> {
  const { out } = options;
  const isName = (text: string): boolean => packSchema.shape.pack.safeParse(text).success;
  const name = options.name ?? [parse(out ?? "").name].find(isName) ?? "draft";
  if (!isName(name)) throw new UsageError("A pack's name is up to 80 letters, digits, dots, dashes and underscores.");
  // Only `--` starts a program, so that a mistyped file name is never run.
  const isCommand = process.argv.at(-rest.length - 2) === "--";
  if (!isCommand && rest.length > 0) throw new UsageError("Give one file, or -- and then an MCP server's command.");

  const { source, tools, notes } = draftPack(
    name,
    isCommand ? await askServer([first, ...rest]) : await readFile(first),
  );
  // A pack that is already there may hold a review's worth of work.
  if (out !== undefined)
    await writeFile(out, source, { flag: "wx" }).catch((error: unknown) => {
      throw fileError("write", out, error);
    });
  return {
    json: { pack: name, tools, notes, source },
    text: out === undefined ? source.trimEnd() : `Wrote ${count(tools.length, "tool")} to ${out}. Review each.`,
    note: notes.map(inline).join("\n"),
  };
}

async function askServer(command: [string, ...string[]]): Promise<Sketch[]> {
  const upstream = new Upstream(commandSource(command));
  try {
    const { tools } = await (await upstream.client()).listTools();
    return sketchesOfList(tools as Json) ?? [];
  } finally {
    await upstream.close();
  }
}

/** A file holds the pages of a tool list, or else a transcript. */
async function readFile(file: string): Promise<Sketch[]> {
  const pages: Sketch[][] = [];
  for await (const { value, line } of readRecords(chunksOf(file), { file, warn })) {
    const page = sketchesOfList(value);
    if (!page && pages.length === 0) return sketchesOfCalls(callsIn(file));
    if (!page) throw new UsageError(`${file}:${line}: This is not a page of a tool list.`);
    pages.push(page);
  }
  return pages.flat();
}

async function* callsIn(file: string): AsyncGenerator<Call> {
  for await (const { steps } of runsIn([file])) yield* steps.filter((step) => step.type === "call");
}
