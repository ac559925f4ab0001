import { once } from "node:events";
import { createServer } from "node:net";
import path from "node:path";
import { eq, sql } from "drizzle-orm";
import { bigint, jsonb, pgTable, text, timestamp } from "drizzle-orm/pg-core";
import { afterAll, beforeAll, describe, expect, it, onTestFinished } from "vitest";
import { engines, postgresEngine } from "@/test/databases";
import { freePort } from "@/test/free-port";
import { describeDatabaseError, sqlState } from "../database-errors";
import { openDatabase } from "./open";

const migrations = path.resolve("test/sample-migrations");
const notes = pgTable("notes", {
  id: bigint({ mode: "number" }).primaryKey(),
  body: text().notNull(),
  data: jsonb(),
  at: timestamp({ withTimezone: true }),
  tags: text().array(),
});

describe.each(engines)("on $name", ({ name, skip, create }) => {
  describe.skipIf(skip)("a database", () => {
    let options, database;
    beforeAll(async () => {
      options = { ...(await create()), migrations };
      database = await openDatabase(options);
    });
    afterAll(() => database.close());
    const find = (id) => database.db.select().from(notes).where(eq(notes.id, id));

    it("keeps values across a restart", async () => {
      const note = { id: 2 ** 40, body: "é ' \\ 🙂", data: { a: [1, "2"] }, at: new Date(1e12), tags: ["a,b", '"'] };
      await database.db.insert(notes).values(note);
      await database.close();
      database = await openDatabase(options);
      expect(database.kind).toBe(name);
      expect(await find(note.id)).toEqual([note]);
    });

    it("gives raw rows one shape", async () => {
      const rows = await database.rows(sql`
        select count(*) as count, 9007199254740993 as big, ${true}::boolean as yes, ${'{"a":1}'}::jsonb as data,
          ${sql.param(["a", 'b"'])}::text[] as list, ${sql.param([1, 2 ** 40])}::int8[] as numbers, null as nothing`);
      expect(rows).toStrictEqual([
        {
          count: 1,
          big: 2n ** 53n + 1n,
          yes: true,
          data: { a: 1 },
          list: ["a", 'b"'],
          numbers: [1, 2 ** 40],
          nothing: null,
        },
      ]);
    });

    it("rolls back a failed transaction and names the failure without its parameters", async () => {
      const error = await database.db
        .transaction(async (tx) => {
          await tx.insert(notes).values({ id: 1, body: "first" });
          await tx.insert(notes).values({ id: 1, body: "hunter2" });
        })
        .catch((error) => error);
      expect(await find(1)).toEqual([]);
      expect(sqlState(error)).toBe("23505");
      expect(describeDatabaseError(error)).toBe(
        'duplicate key value violates unique constraint "notes_pkey" (SQLSTATE 23505)',
      );
    });

    it.each(["integer", "regclass", "uuid"])("hides a value that is refused as %s", async (type) => {
      const error = await database.rows(sql`select ${"hunter2"}::text::${sql.raw(type)}`).catch((error) => error);
      expect(describeDatabaseError(error)).toContain("SQLSTATE");
      expect(describeDatabaseError(error)).not.toContain("hunter2");
    });
  });
});

it.skipIf(postgresEngine.skip).each(["read committed", "serializable"])(
  "migrates once when several nodes start together, with %s as the default",
  async (isolation) => {
    const { url, dataDir } = await postgresEngine.create();
    const options = {
      url: `${url}?default_transaction_isolation=${encodeURIComponent(isolation)}`,
      dataDir,
      migrations,
    };
    const nodes = await Promise.all([1, 2, 3, 4].map(() => openDatabase(options)));
    expect(await nodes[0].rows(sql`select count(*) from drizzle.__drizzle_migrations`)).toEqual([{ count: 1 }]);
    await Promise.all(nodes.map((node) => node.close()));
  },
);

it.skipIf(postgresEngine.skip)(
  "refuses a database that a newer version has migrated, or that is not in UTF-8",
  async () => {
    const options = { ...(await postgresEngine.create()), migrations };
    const database = await openDatabase(options);
    onTestFinished(() => database.close());
    await database.rows(sql`insert into drizzle.__drizzle_migrations (hash, created_at) values ('', 9e12)`);
    await expect(openDatabase(options)).rejects.toThrow("A newer version");

    const url = `${options.url}_latin`;
    const name = sql.identifier(new URL(url).pathname.slice(1));
    await database.rows(sql`create database ${name} encoding 'LATIN1' template template0`);
    await expect(openDatabase({ ...options, url })).rejects.toThrow("its encoding is LATIN1");
  },
);

describe("a PostgreSQL that cannot be reached", () => {
  const open = (port) => openDatabase({ url: `postgres://a:hunter2@127.0.0.1:${port}/a`, dataDir: "", migrations });

  it("is reported when it refuses", async () => {
    await expect(open(await freePort())).rejects.toThrow(/DATABASE_URL: .*ECONNREFUSED/);
  });

  it("is reported when it stays silent", async () => {
    const server = createServer((socket) => socket.resume()).listen(0, "127.0.0.1");
    onTestFinished(() => void server.close());
    await once(server, "listening");
    await expect(open(server.address().port)).rejects.toThrow("CONNECT_TIMEOUT");
  });

  it.each([
    ["", true],
    ["?sslrootcert=&sslnegotiation=postgres", true],
    ["?sslmode=disable", false],
  ])("was first asked for TLS, with the query %j: %s", async (query, isAsked) => {
    const SSL_REQUEST = 80877103;
    let code: number | undefined;
    const server = createServer((socket) =>
      socket.on("data", (first) => {
        code ??= first.readInt32BE(4);
        // No TLS here, and then an error with the message "no".
        if (first.readInt32BE(4) === SSL_REQUEST) socket.write("N");
        else socket.end("E\0\0\0\x09Mno\0\0");
      }),
    ).listen(0, "127.0.0.1");
    onTestFinished(() => void server.close());
    await once(server, "listening");
    const url = `postgres://a@127.0.0.1:${server.address().port}/a${query}`;
    await expect(openDatabase({ url, dataDir: "" })).rejects.toThrow("DATABASE_URL");
    expect(code === SSL_REQUEST).toBe(isAsked);
  });

  it.each(["", "verify_full"])("is not tried with the sslmode %j, which could protect less than was meant", (mode) =>
    expect(openDatabase({ url: `postgres://a@127.0.0.1:1/a?sslmode=${mode}`, dataDir: "" })).rejects.toThrow("sslmode"),
  );

  it("is reported without the password when its URL is malformed", async () => {
    const { message } = await open("port").catch((error) => error);
    expect(message).toContain("DATABASE_URL");
    expect(message).not.toContain("hunter2");
  });
});

it("does not take a system error's code for a SQLSTATE", () => {
  expect(sqlState(Object.assign(new Error("write EPIPE"), { code: "EPIPE" }))).toBeUndefined();
});
