create table notes (id bigint primary key, body text not null, data jsonb, at timestamptz, tags text[]);
--> statement-breakpoint
-- Slow enough that two nodes which start together overlap.
select pg_sleep(0.1);
