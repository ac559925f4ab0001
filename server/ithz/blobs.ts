import { and, eq } from "drizzle-orm";
import { isRefusal, Refusal } from "@/lib/base/errors";
import { sha256 } from "@/lib/base/hash";
import type { Json } from "@/lib/base/json";
import type { Blob, Entry } from "@/lib/log/entry";
import type { Account } from "@/lib/schema/account";
import type { Background } from "@/lib/schema/background";
import { CALL, partsOf } from "@/lib/schema/call";
import type { Decision } from "@/lib/schema/decision";
import type { Evidence } from "@/lib/schema/evidence";
import type { Hearing } from "@/lib/schema/hearing";
import type { BlobRef, CaseRecord } from "@/lib/schema/records/cases";
import type { Database } from "../database/database";
import { blobs } from "../database/schema";
import { textOf } from "./compression";
import { erasureOf } from "./erasures";

export async function readBlobs({ db }: Database, seq: number, only?: string): Promise<Record<string, Blob<Json>>> {
  const rows = await db
    .select()
    .from(blobs)
    .where(and(eq(blobs.seq, seq), only === undefined ? undefined : eq(blobs.name, only)));
  return Object.fromEntries(rows.map(({ name, body }) => [name, JSON.parse(textOf(body)) as Blob<Json>]));
}

/** The values of an entry's blobs, by their names. */
export async function readValues(database: Database, seq: number): Promise<Record<string, Json>> {
  return Object.fromEntries(Object.entries(await readBlobs(database, seq)).map(([name, { value }]) => [name, value]));
}

type Decided = { evidence: Evidence; decision: Decision };
type Recorded = Decided & { account: Account; background: Background; hearing: Hearing; [CALL]: Json };

const BLOB = "select body from blobs where seq = $1::bigint and name = $2::text";

/** A blob, checked against the hash that signers signed. */
export async function readBlobAt<N extends keyof Recorded>(
  database: Database,
  { seq, hash }: BlobRef,
  name: N,
): Promise<Blob<Recorded[N]>> {
  const [row] = await database.prepared<{ body: Buffer }>(BLOB, [String(seq), name]);
  const text = row && textOf(row.body);
  if (text !== undefined && sha256(text) === hash) return JSON.parse(text) as Blob<Recorded[N]>;
  const erasure = row ? undefined : await erasureOf(database, { seq, name });
  if (erasure) throw new Refusal("erased", `The ${name} in entry ${seq} was erased in entry ${erasure.seq}.`);
  throw new Refusal("conflict", `The ${name} in entry ${seq} is missing from the store, or has been altered.`);
}

/** For a reader that can do without an erased blob. Any other failure stays one. */
export function unlessErased(error: unknown): undefined {
  if (isRefusal(error) && error.code === "erased") return undefined;
  throw error;
}

/** An entry's blobs, and the names of those that were erased. One that is missing otherwise is an error. */
export async function readRemains(
  database: Database,
  entry: Entry,
): Promise<{ blobs: Record<string, Blob<Json>>; erased: string[] }> {
  const blobs = await readBlobs(database, entry.seq);
  const erased = await erasedAmong(database, entry, blobs);
  const missing = Object.keys(entry.blobs ?? {}).find((name) => !blobs[name] && !erased.includes(name));
  if (missing) throw new Refusal("conflict", `The ${missing} in entry ${entry.seq} is missing from the store.`);
  return { blobs, erased };
}

export async function erasedAmong(database: Database, { seq, blobs }: Entry, stored: object): Promise<string[]> {
  const absent = Object.keys(blobs ?? {}).filter((name) => !Object.hasOwn(stored, name));
  const found = await Promise.all(absent.map((name) => erasureOf(database, { seq, name })));
  return absent.filter((_, index) => found[index]);
}

/** `call` is the one blob of a case that was redeemed as it was decided. Its parts come with its salt. */
export type CaseBlobs<N extends keyof Decided = keyof Decided> = { [K in N]: Blob<Decided[K]> } & {
  account?: Blob<Account>;
  call?: Blob<Json>;
};

/** The named parts of a case, from whichever blobs hold them. Each blob is read and checked once. */
export async function readCaseBlobs<N extends keyof Decided>(
  database: Database,
  record: CaseRecord,
  ...names: N[]
): Promise<CaseBlobs<N>> {
  const { seq } = record;
  const found: Record<string, Blob> = {};
  if (record.redeemed) {
    const call = (found[CALL] = await readBlobAt(database, { seq, hash: record.evidence }, CALL));
    for (const [name, value] of Object.entries(partsOf({ call: call.value }))) found[name] = { salt: call.salt, value };
  }
  for (const name of names) found[name] ??= await readBlobAt(database, { seq, hash: record[name] }, name);
  return found as CaseBlobs<N>;
}

export const readCaseBlob = async <N extends keyof Decided>(
  database: Database,
  record: CaseRecord,
  name: N,
): Promise<CaseBlobs<N>[N]> => (await readCaseBlobs(database, record, name))[name];

/** What the core read of a case, and what it decided. */
export async function readDecided(database: Database, record: CaseRecord): Promise<Decided> {
  const { evidence, decision } = await readCaseBlobs(database, record, "evidence", "decision");
  return { evidence: evidence.value, decision: decision.value };
}
