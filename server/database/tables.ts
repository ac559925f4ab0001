import { sql, type SQL } from "drizzle-orm";

export type TableRow = { name: string; unlogged: boolean; key: string | null };

/** From the catalogue, so that no list has to follow the migrations. `key` is the primary key's quoted columns. */
export const ALL_TABLES: SQL = sql`
  select relname::text as name, relpersistence = 'u' as unlogged, (
    select string_agg(quote_ident(attname), ', ' order by array_position(conkey, attnum))
    from pg_constraint join pg_attribute on attrelid = conrelid and attnum = any(conkey)
    where conrelid = pg_class.oid and contype = 'p'
  ) as key
  from pg_class where relkind = 'r' and relnamespace = current_schema()::regnamespace order by relname`;
