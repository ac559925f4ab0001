import { and, desc, eq, gt, lt } from "drizzle-orm";
import type { EntryView } from "@/lib/client/views";
import type { Decision } from "@/lib/core/decision";
import type { Evidence } from "@/lib/core/evidence";
import { sha256 } from "@/lib/encoding/hash";
import type { Json } from "@/lib/encoding/json";
import { Refusal } from "@/lib/errors";
import type { Blob } from "@/lib/ledger/blob";
import type { Entry } from "@/lib/ledger/entry";
import { leafHash } from "@/lib/ledger/merkle";
import type { CaseRecord } from "@/lib/state/records";
import type { Database } from "../database/database";
import { blobs, entries } from "../database/schema";

export type EntryFilter = { run?: string; case?: string; below?: number; limit: number };

/** Newest first. */
export async function listEntries({ db }: Database, filter: EntryFilter): Promise<EntryView[]> {
  const conditions = [
    filter.run === undefined ? undefined : eq(entries.run, filter.run),
    filter.case === undefined ? undefined : eq(entries.caseId, filter.case),
    filter.below === undefined ? undefined : lt(entries.seq, filter.below),
  ];
  const rows = await db
    .select({ body: entries.body })
    .from(entries)
    .where(and(...conditions))
    .orderBy(desc(entries.seq))
    .limit(filter.limit);
  return rows.map(({ body }) => ({ hash: leafHash(body), entry: JSON.parse(body) as Entry }));
}

/** Oldest first. */
export async function listRunEntries(
  { db }: Database,
  { run, after, limit }: { run: string; after: number; limit: number },
): Promise<Entry[]> {
  const rows = await db
    .select({ body: entries.body })
    .from(entries)
    .where(and(eq(entries.run, run), gt(entries.seq, after)))
    .orderBy(entries.seq)
    .limit(limit);
  return rows.map(({ body }) => JSON.parse(body) as Entry);
}

export async function readBlobs({ db }: Database, seq: number): Promise<Record<string, Blob<Json>>> {
  const rows = await db.select().from(blobs).where(eq(blobs.seq, seq));
  return Object.fromEntries(rows.map(({ name, body }) => [name, JSON.parse(body) as Blob<Json>]));
}

type CaseBlobs = { evidence: Evidence; decision: Decision };

/** One of a case's blobs, checked against the hash that its signers signed. */
export async function readCaseBlob<N extends keyof CaseBlobs>(
  { db }: Database,
  record: CaseRecord,
  name: N,
): Promise<Blob<CaseBlobs[N]>> {
  const [row] = await db
    .select({ body: blobs.body })
    .from(blobs)
    .where(and(eq(blobs.seq, record.seq), eq(blobs.name, name)));
  if (row && sha256(row.body) === record[name]) return JSON.parse(row.body) as Blob<CaseBlobs[N]>;
  throw new Refusal("conflict", `The ${name} of ${record.id} is missing from the store, or has been altered.`);
}
