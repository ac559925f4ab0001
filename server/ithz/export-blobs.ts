import { sql, type SQL } from "drizzle-orm";
import { Refusal } from "@/lib/base/errors";
import { blobLine, erasedLine, withheldLine } from "@/lib/log/bundle";
import type { Database } from "../database/database";
import { textOf } from "./compression";
import { ErasureFinder } from "./erasures";

const PAGE_BYTES = 4 * 1024 * 1024;

type BlobName = { seq: number; name: string; isWithheld?: boolean };

/** Writes the lines of blobs, for a bundle of the first `size` entries. */
export class BlobLines {
  private readonly erasures: ErasureFinder;

  constructor(
    private readonly database: Database,
    private readonly size: number,
  ) {
    this.erasures = new ErasureFinder(database);
  }

  /** In the order asked. A blob that is gone without an erasure gets no line, which the verifier will locate. */
  async *of(wanted: BlobName[]): AsyncGenerator<{ seq: number; line: string }> {
    for (const page of await this.inPages(wanted)) {
      const rows = await this.select<{ body: Buffer | null }>(sql`b.body`, page);
      for (const { seq, name, isWithheld, body } of rows) {
        if (isWithheld) yield { seq, line: withheldLine(name) };
        else if (body !== null) yield { seq, line: blobLine(name, textOf(body)) };
        else if (await this.isErased({ seq, name })) yield { seq, line: erasedLine(name) };
      }
    }
  }

  /** Each holds at most a page of bytes and one blob more. */
  private async inPages(wanted: BlobName[]): Promise<BlobName[][]> {
    if (wanted.length === 0) return [];
    const pages: BlobName[][] = [];
    let total = PAGE_BYTES;
    for (const blob of await this.select<{ bytes: number | null }>(sql`octet_length(b.body) as bytes`, wanted)) {
      if (total >= PAGE_BYTES) {
        pages.push([]);
        total = 0;
      }
      pages.at(-1)?.push(blob);
      total += blob.bytes ?? 0;
    }
    return pages;
  }

  private select<T>(column: SQL, addresses: BlobName[]): Promise<(BlobName & T)[]> {
    return this.database.rows(sql`
      select w.seq, w.name, w."isWithheld", ${column}
      from rows from (json_to_recordset(${JSON.stringify(addresses)}::text::json) as (seq bigint, name text, "isWithheld" boolean))
        with ordinality as w(seq, name, "isWithheld", n)
      left join lateral (select body from blobs where seq = w.seq and name = w.name limit 1) b on true
      order by w.n`);
  }

  private async isErased(blob: BlobName): Promise<boolean> {
    const at = (await this.erasures.find(blob))?.at;
    if (at === undefined || at < this.size) return at !== undefined;
    // The erasure is past the checkpoint, so the bundle would look tampered with.
    throw new Refusal("conflict", "A blob was erased during the export. Export again.");
  }
}
