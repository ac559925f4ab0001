import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import postgres from "postgres";

// What the gate is measured beside: one durable INSERT a request, and nothing else.

const sql = postgres(process.env.DATABASE_URL, { onnotice: false });
await sql`create table if not exists plain (id bigserial primary key, body text not null)`;

const server = createServer(async (request, response) => {
  const body = JSON.parse(await text(request));
  const [{ id }] = await sql`insert into plain (body) values (${JSON.stringify(body)}) returning id`;
  response.setHeader("content-type", "application/json").end(JSON.stringify({ id, redeemed: true }));
}).listen(0, "127.0.0.1", () => console.log(JSON.stringify({ url: `http://127.0.0.1:${server.address().port}` })));
