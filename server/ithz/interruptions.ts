import { and, gte, inArray, like, lt, or } from "drizzle-orm";
import type { Entry } from "@/lib/log/entry";
import type { Database } from "../database/database";
import { entries, typeOf } from "../database/schema";
import { ENTRY } from "./entry-row";

const ALWAYS = ["halt.issued", "case.reminded", "case.escalated"];

/** The entries from `from` up to but not including `to` that people are told of, oldest first. */
export async function listInterruptions({ db }: Database, from: number, to: number): Promise<Entry[]> {
  // Entries are canonical JSON, so the database can pass over the rest without parsing them.
  const likely = or(
    like(entries.body, '%"status":"held"%'),
    like(entries.body, '%"status":"expired"%'),
    inArray(typeOf(entries.body), ALWAYS),
  );
  const rows = await db
    .select({ body: ENTRY })
    .from(entries)
    .where(and(gte(entries.seq, from), lt(entries.seq, to), likely))
    .orderBy(entries.seq);
  return rows
    .map(({ body }) => JSON.parse(body) as Entry)
    .filter(
      (entry) =>
        ALWAYS.includes(entry.type) ||
        (entry.type === "case.closed" && entry.status === "expired") ||
        (entry.status === "held" && awaitsPeople(entry)),
    );
}

/** A case in court waits until it is heard. */
function awaitsPeople({ type, court }: Entry): boolean {
  return type === "case.decided" ? court !== true : type === "hearing.closed";
}
