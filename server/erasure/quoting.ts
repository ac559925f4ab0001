import { isJsonObject, type Json } from "@/lib/base/json";
import { CALL, partsOf } from "@/lib/schema/call";
import { blobsOf, keyOfBlob, type PlacedBlob } from "@/lib/schema/erasure";
import type { Database } from "../database/database";
import { readBlobs } from "../ithz/blobs";
import { entriesSaying, entriesWithBlobs } from "../ithz/erasures";

// Where the gate, or the agent, may have copied a text. It errs towards offering too much.

const WORD = /[\p{L}\p{N}]{4,}/gu;
/** The rest of these blobs is the gate's own wording, or is copied from other blobs. */
const OWN_FIELDS: Record<string, string[]> = { evidence: ["action", "facts"], decision: ["says", "diff"] };

export async function findQuoting(database: Database, blobs: readonly PlacedBlob[]): Promise<PlacedBlob[]> {
  const found: PlacedBlob[] = [];
  for (const run of new Set(blobs.flatMap((blob) => blob.run ?? []))) {
    const sources = blobs.filter((blob) => blob.run === run);
    found.push(...(await inRun(database, run, sources)));
  }
  found.push(...(await elsewhere(database, [...blobs, ...found])));
  return [...new Map(found.map((blob) => [keyOfBlob(blob), blob])).values()].sort((a, b) => a.seq - b.seq);
}

async function valueOf(database: Database, { seq, name }: PlacedBlob): Promise<Json> {
  return (await readBlobs(database, seq, name))[name]?.value ?? null;
}

function* wordsIn(value: Json): Generator<string> {
  if (typeof value !== "object") yield* String(value).toLowerCase().match(WORD) ?? [];
  else for (const item of Object.values(value ?? {})) yield* wordsIn(item);
}

/** The run's blobs, from the first source on, that share a word with a source. */
async function inRun(database: Database, run: string, sources: PlacedBlob[]): Promise<PlacedBlob[]> {
  const words = new Set<string>();
  for (const source of sources) {
    for (const [name, value] of Object.entries(partsOf({ [source.name]: await valueOf(database, source) }))) {
      const fields = OWN_FIELDS[name];
      const own = fields && isJsonObject(value) ? fields.map((field) => value[field] ?? null) : value;
      for (const word of wordsIn(own)) if (word !== "true" && word !== "false") words.add(word);
    }
  }
  const first = Math.min(...sources.map(({ seq }) => seq));
  const found: PlacedBlob[] = [];
  for await (const entry of entriesWithBlobs(database, { run })) {
    if (entry.seq < first) continue;
    for (const blob of blobsOf(entry))
      if ([...wordsIn(await valueOf(database, blob))].some((word) => words.has(word))) found.push(blob);
  }
  return found;
}

/** Other runs quote a case as a precedent in court, and a halt's reason in the cases that it stopped. */
async function elsewhere(database: Database, sources: PlacedBlob[]): Promise<PlacedBlob[]> {
  const first = sources.reduce((least, { seq }) => Math.min(least, seq), Infinity);
  const reasons: string[] = [];
  for (const source of sources.filter(({ halt, name }) => halt !== undefined && name === "reason")) {
    const reason = await valueOf(database, source);
    if (typeof reason === "string") reasons.push(reason);
  }
  const found: PlacedBlob[] = [];
  const names = [CALL, "evidence", "decision", "reason"];
  for await (const entry of entriesWithBlobs(database, { seqs: await entriesSaying(database, first, names, reasons) }))
    found.push(...blobsOf(entry).filter(({ name }) => names.includes(name)));

  const precedents = [...sources, ...found].filter(({ type }) => type === "case.decided");
  const ids = [...new Set(precedents.flatMap((blob) => blob.case ?? []))];
  // A waiver made from a case holds its targets. It cannot go, and whoever erases must be told.
  for await (const entry of entriesWithBlobs(database, { seqs: await entriesSaying(database, first, ["signed"], ids) }))
    if (entry.type === "motion.signed") found.push(...blobsOf(entry));

  const seqs = await entriesSaying(database, first, ["background"], ids);
  for await (const citing of entriesWithBlobs(database, { seqs })) {
    for await (const entry of entriesWithBlobs(database, { case: citing.case }))
      if (entry.type.startsWith("hearing.")) found.push(...blobsOf(entry));
  }
  return found;
}
