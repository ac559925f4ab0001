import path from "node:path";
import { sql } from "drizzle-orm";
import { expect, it, onTestFinished } from "vitest";
import { embeddedEngine } from "@/test/databases";
import { openDatabase } from "./open";
import { Vacuum } from "./vacuum";

it("lets the embedded database reuse the room of rows that were replaced, and analyses it", async () => {
  const database = await openDatabase({ ...(await embeddedEngine.create()), migrations: path.resolve("drizzle") });
  onTestFinished(() => database.close());
  const vacuum = new Vacuum(database);
  expect(await vacuum.step(10)).toBe(false);
  const sizes: number[] = [];
  for (let round = 1; round <= 6; round++) {
    await database.rows(sql`delete from records`);
    await database.rows(sql`
      insert into records select 'a', ${round}::int * 10000 + n, null, repeat('x', 500) from generate_series(1, 1000) n`);
    while (await vacuum.step(round * 2000));
    const [row] = await database.rows<{ bytes: number }>(sql`select pg_relation_size('records') as bytes`);
    sizes.push(row!.bytes);
  }
  expect(sizes.at(-1)).toBeLessThan(2.5 * sizes[0]!);
  expect(await database.rows(sql`select 1 from pg_stats where tablename = 'records'`)).not.toEqual([]);
});
