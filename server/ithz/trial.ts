import type { Database } from "../database/database";

/** It adds no row, and yet a read-only database refuses it, as does one that has taken the right away. */
const EMPTY = "insert into entries select * from entries where false";

/** 256 KiB, which is more than a full disk has left inside its pages. The exception takes it back unseen. */
const BULKY = `do $$
  declare bulk bytea := (select decode(string_agg(md5(random()::text), ''), 'hex') from generate_series(1, 16384));
  begin
    insert into entries (seq, nodes, body) values (-1, '', '');
    insert into blobs (seq, name, body) values (-1, '', bulk);
    raise sqlstate 'CS000';
  exception when sqlstate 'CS000' then null;
  end $$`;

/** Meets what a commit would meet, and stores nothing. A full disk shows only `withBulk`. */
export async function tryCommit(database: Database, withBulk: boolean): Promise<void> {
  await database.prepared(withBulk ? BULKY : EMPTY, []);
}
