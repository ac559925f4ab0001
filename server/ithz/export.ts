import { eq } from "drizzle-orm";
import { Refusal } from "@/lib/base/errors";
import { canonical } from "@/lib/base/json";
import type { ExportQuery } from "@/lib/client/routes/ledger";
import { BUNDLE_FORMAT, BUNDLE_NAME, entryLine, sealed, skipLine, type Heading } from "@/lib/log/bundle";
import type { Entry } from "@/lib/log/entry";
import { frontierNodes, joinSubtrees, subtreesBetween } from "@/lib/log/merkle";
import { blobNames, isPeriod, isWhole, mayWithhold, Selector, type Selection } from "@/lib/log/selection";
import { people } from "@/lib/schema/records/people";
import { Signers } from "@/lib/verify/signers";
import type { Checkpoints } from "./checkpoints";
import type { Store } from "./store";
import type { Database } from "../database/database";
import { cases } from "../database/schema";
import { findCase, findRun } from "../lookup";
import { readSpan, type Span } from "./entries";
import { BlobLines } from "./export-blobs";
import { spansOf } from "./export-plan";
import { nodesIn } from "./tree";

const PAGE_ENTRIES = 500;
const CHUNK_CHARS = 64 * 1024;
/** No skipped stretch spans one of the newest checkpoints, so that `verify --since` works with any of them. */
const CHECKPOINTS_MET = 500;

/** A bundle of the ledger as it stands now. A bad selection is refused here, before anything is sent. */
export async function exportBundle(
  { store, checkpoints }: { store: Store; checkpoints: Checkpoints },
  asked: ExportQuery,
): Promise<AsyncIterable<string>> {
  const { database } = store;
  const selection = await resolve(store, asked);
  const { checkpoint, key, retired } = await checkpoints.signed();
  const { size, note } = checkpoint;
  const keys = { vkey: key.vkey, retired: retired.length > 0 ? retired.map(({ vkey }) => vkey) : undefined };
  const heading: Heading = { bundle: BUNDLE_NAME, v: BUNDLE_FORMAT, ...keys, checkpoint: note, selection };
  const kept = (await checkpoints.list(size, CHECKPOINTS_MET)).map((earlier) => earlier.size);
  const stops = [...new Set([...kept, asked.since ?? size])].sort((a, b) => a - b);
  const spans = await spansOf(database, selection, size);
  const hasTokens =
    !isWhole(selection) && (await store.read((state) => people.all(state).some(({ vouched }) => vouched)));
  const signers = hasTokens ? await signersIn(database, selection, spans) : new Set<string>();
  const lines = linesOf(database, heading, { size, stops, spans, signers });
  return inChunks(sealed(lines, (message) => key.sign(message)));
}

async function resolve(store: Store, asked: ExportQuery): Promise<Selection> {
  const { run, case: id, role, tool } = asked;
  if ([run !== undefined, id !== undefined, isPeriod(asked)].filter(Boolean).length > 1) {
    throw new Refusal("bad_request", "Select one of a run, a case and a period. Only a period can be narrowed.");
  }
  if (id !== undefined) {
    // Its record needs its entry, and a bundle must come out even where that is damaged.
    const [row] = await store.database.db.select({ run: cases.run }).from(cases).where(eq(cases.id, id));
    return { run: row?.run ?? (await store.read((state) => findCase(state, id).run)), case: id };
  }
  if (run !== undefined) return store.read((state) => ({ run: findRun(state, run).id }));
  const [from, to] = [asked.from, asked.to].map((time) => time && new Date(time).toISOString());
  if (from && to && from >= to) throw new Refusal("bad_request", "The period must end after it begins.");
  return { from, to, role, tool, destructive: asked.destructive && true };
}

/** On whose signatures the selected cases rest. Their tokens come before those, so this takes a pass of its own. */
async function signersIn(database: Database, selection: Selection, spans: Span[]): Promise<Set<string>> {
  const [selector, signers, found] = [new Selector(selection), new Signers(), new Set<string>()];
  for (const { start, end } of spans) {
    for (let at = start; at < end; at += PAGE_ENTRIES) {
      for (const { body } of await readSpan(database, { start: at, end: Math.min(end, at + PAGE_ENTRIES) })) {
        const entry = selectedIn(selector, body);
        for (const person of entry ? signers.take(entry) : []) found.add(person);
      }
    }
  }
  return found;
}

type Plan = { size: number; spans: Span[]; stops: number[]; signers: ReadonlySet<unknown> };

/** Rows go out as they are stored. If one was altered or removed, the verifier is the one to say where. */
async function* linesOf(
  database: Database,
  heading: Heading,
  { size, spans, stops, signers }: Plan,
): AsyncGenerator<string> {
  yield canonical(heading);
  const { selection } = heading;
  const selector = new Selector(selection);
  const blobLines = new BlobLines(database, size);
  let at = 0;

  async function* carry(end: number, isEnough = (): boolean => false): AsyncGenerator<string> {
    while (at < end && !isEnough()) {
      const page = { start: at, end: Math.min(end, at + PAGE_ENTRIES) };
      const rows = await readSpan(database, page);
      at = page.end;
      const wanted = rows.flatMap(({ seq, body }) => {
        const entry = selectedIn(selector, body);
        if (!entry) return [];
        return blobNames(selection, entry).map((name) => ({
          seq,
          name,
          isWithheld: mayWithhold(selection, entry, name) && !signers.has(entry.person),
        }));
      });
      const blobs = blobLines.of(wanted);
      let blob = await blobs.next();
      for (const { seq, body } of rows) {
        yield entryLine(body);
        for (; !blob.done && blob.value.seq === seq; blob = await blobs.next()) yield blob.value.line;
      }
    }
  }

  for (const { start, end } of spans) {
    // Only the headers tell how far a period's cases run on.
    yield* carry(start, () => selector.maySkip);
    for (const stop of [...stops.filter((stop) => stop < start), start]) {
      if (stop <= at) continue;
      yield await skipLineOf(database, { start: at, end: stop });
      at = stop;
    }
    yield* carry(end);
  }
}

function selectedIn(selector: Selector, body: string): Entry | undefined {
  try {
    const entry = JSON.parse(body) as Entry;
    return selector.take(entry) ? entry : undefined;
  } catch {
    return undefined;
  }
}

async function skipLineOf(database: Database, { start, end }: Span): Promise<string> {
  const subtrees = subtreesBetween(start, end);
  const nodes = await nodesIn(database)([...subtrees, ...frontierNodes(end)]);
  return skipLine({ hashes: nodes.splice(0, subtrees.length), root: joinSubtrees(nodes), to: end });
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
