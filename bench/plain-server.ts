import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { text } from "node:stream/consumers";
import postgres from "postgres";
import type { Action } from "@/lib/schema/action";
import { memoryGate } from "@/test/memory-gate";
import { INSTRUCTION, packNamed } from "./callers";

// What the gate is measured beside: one durable INSERT a request, and nothing else.
// With --judge it also decides each call in memory, which shows what the gate could reach if its record cost no more.

const sql = postgres(process.env.DATABASE_URL ?? "", { onnotice: false });
await sql`create table if not exists plain (id bigserial primary key, body text not null)`;
const gate = process.argv.includes("--judge") && memoryGate(packNamed("payer"), { instruction: INSTRUCTION });

const server = createServer((request, response) => {
  void text(request).then(async (sent) => {
    const body = JSON.parse(sent) as Action;
    const redeemed = !gate || gate.judge(body.tool, body.args).decision.status === "allowed";
    const [row] = await sql`insert into plain (body) values (${JSON.stringify(body)}) returning id`;
    response.setHeader("content-type", "application/json").end(JSON.stringify({ id: row?.id, redeemed }));
  });
}).listen(0, "127.0.0.1", () => {
  console.log(JSON.stringify({ url: `http://127.0.0.1:${(server.address() as AddressInfo).port}` }));
});
