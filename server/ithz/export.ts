import { and, asc, gte, lt, sql } from "drizzle-orm";
import type { ExportQuery } from "@/lib/client/routes/ledger";
import { canonical } from "@/lib/encoding/json";
import { Refusal } from "@/lib/errors";
import { blobLine, BUNDLE_FORMAT, BUNDLE_NAME, entryLine, sealed, selectedBlobs } from "@/lib/ledger/bundle";
import type { Heading, Selection } from "@/lib/ledger/bundle";
import type { Entry } from "@/lib/ledger/entry";
import type { Context } from "../context";
import { findCase, findRun } from "../core/lookup";
import type { Database } from "../database/database";
import { entries } from "../database/schema";

const PAGE_ENTRIES = 500;
const PAGE_BYTES = 4 * 1024 * 1024;
const CHUNK_CHARS = 64 * 1024;

type BlobAddress = { seq: number; name: string };

/** A bundle of the ledger as it stands now. A bad selection is refused here, before anything is sent. */
export async function exportBundle(context: Context, asked: ExportQuery): Promise<AsyncIterable<string>> {
  const { database, checkpoints } = context;
  const selection = await resolve(context, asked);
  const { checkpoint, key, retired } = await checkpoints.signed();
  const { size, note } = checkpoint;
  const keys = { vkey: key.vkey, retired: retired.length > 0 ? retired.map(({ vkey }) => vkey) : undefined };
  const heading: Heading = { bundle: BUNDLE_NAME, v: BUNDLE_FORMAT, ...keys, checkpoint: note, selection };
  return inChunks(sealed(linesOf(database, heading, size), (message) => key.sign(message)));
}

async function resolve({ store }: Context, { run, case: id }: ExportQuery): Promise<Selection> {
  if (run !== undefined && id !== undefined) throw new Refusal("bad_request", "Select a run or a case, not both.");
  return store.read((state) => {
    if (id !== undefined) return { run: findCase(state, id).run, case: id };
    return run === undefined ? {} : { run: findRun(state, run).id };
  });
}

/** Rows go out as they are stored. If one was altered or removed, the verifier is the one to say where. */
async function* linesOf(database: Database, heading: Heading, size: number): AsyncGenerator<string> {
  yield canonical(heading);
  for (let from = 0; from < size; from += PAGE_ENTRIES) {
    const rows = await database.db
      .select({ seq: entries.seq, body: entries.body })
      .from(entries)
      .where(and(gte(entries.seq, from), lt(entries.seq, Math.min(size, from + PAGE_ENTRIES))))
      .orderBy(asc(entries.seq));
    const wanted = rows.flatMap(({ seq, body }) => blobNames(heading.selection, body).map((name) => ({ seq, name })));
    const blobs = readBlobs(database, wanted);
    let blob = await blobs.next();
    for (const { seq, body } of rows) {
      yield entryLine(body);
      for (; !blob.done && blob.value.seq === seq; blob = await blobs.next()) {
        yield blobLine(blob.value.name, blob.value.body);
      }
    }
  }
}

function blobNames(selection: Selection, body: string): string[] {
  try {
    return selectedBlobs(selection, JSON.parse(body) as Entry);
  } catch {
    return [];
  }
}

/** In the order asked. One query holds at most a page of bytes and one blob more. */
async function* readBlobs(database: Database, wanted: BlobAddress[]): AsyncGenerator<BlobAddress & { body: string }> {
  const select = <T>(column: ReturnType<typeof sql>, addresses: BlobAddress[]): Promise<(BlobAddress & T)[]> =>
    database.rows(sql`
      select b.seq, b.name, ${column}
      from rows from (json_to_recordset(${JSON.stringify(addresses)}::text::json) as (seq bigint, name text))
        with ordinality as w(seq, name, n)
      cross join lateral (select * from blobs where seq = w.seq and name = w.name limit 1) b
      order by w.n`);

  const sizes = await select<{ bytes: number }>(sql`octet_length(b.body) as bytes`, wanted);
  let page: BlobAddress[] = [];
  let total = 0;
  for (const blob of sizes) {
    page.push(blob);
    total += blob.bytes;
    if (total < PAGE_BYTES && blob !== sizes.at(-1)) continue;
    yield* await select<{ body: string }>(sql`b.body`, page);
    page = [];
    total = 0;
  }
}

/** A write for each short line would cost more than the line. */
async function* inChunks(lines: AsyncIterable<string>): AsyncGenerator<string> {
  let chunk = "";
  for await (const line of lines) {
    if (chunk.length >= CHUNK_CHARS) {
      yield chunk;
      chunk = "";
    }
    chunk += line;
  }
  yield chunk;
}
