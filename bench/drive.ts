import { Agent, request } from "node:http";
import { median, quantile } from "./measure";

/** One client: where it posts, and with which key. */
export type Caller = { url: string; key: string };
type Driven = { seconds: number; latencies: number[]; byCaller: number[] };

const agent = new Agent({ keepAlive: true });
let sent = 0;

function pay({ url, key }: Caller): Promise<void> {
  const body = JSON.stringify({
    tool: "pay",
    args: { to: "Acme", amount: 1, memo: `Invoice ${++sent}` },
    redeem: true,
  });
  const headers = { authorization: `Bearer ${key}`, "content-type": "application/json" };
  return new Promise((resolve, reject) => {
    const outgoing = request(url, { method: "POST", agent, headers }, (response) => {
      let text = "";
      response.setEncoding("utf8").on("data", (chunk: string) => (text += chunk));
      // A refusal is cheap, and must never count as work done.
      response.on("end", () => (JSON.parse(text).redeemed ? resolve() : reject(new Error(`Not redeemed: ${text}`))));
    });
    outgoing.on("error", reject).end(body);
  });
}

/** Each caller sends its next request as soon as the last is answered. */
export async function drive(callers: Caller[], seconds: number): Promise<Driven> {
  const start = performance.now();
  const latencies: number[] = [];
  const byCaller = await Promise.all(
    callers.map(async (caller) => {
      let answered = 0;
      for (let at = performance.now(); at < start + seconds * 1000; at = performance.now(), answered++) {
        await pay(caller);
        latencies.push(performance.now() - at);
      }
      return answered;
    }),
  );
  return { seconds: (performance.now() - start) / 1000, latencies, byCaller };
}

export type Measured = { rate: number; median: number; p99: number; leastShare: number };

/** In turns, so that a change in the machine's load falls on all alike. The first round only warms up. */
export async function compare<Name extends string>(
  subjects: Record<Name, Caller[]>,
  { rounds, seconds }: { rounds: number; seconds: number },
): Promise<Record<Name, Measured>> {
  const runs = new Map(
    Object.entries<Caller[]>(subjects).map(([name, callers]) => [name, { callers, all: [] as Driven[] }]),
  );
  for (let round = 0; round <= rounds; round++) {
    for (const { callers, all } of runs.values()) {
      const driven = await drive(callers, seconds);
      if (round > 0) all.push(driven);
    }
  }
  const measured = [...runs].map(([name, { callers, all }]) => {
    const latencies = all.flatMap((driven) => driven.latencies);
    const served = callers.map((_, index) => all.reduce((sum, { byCaller }) => sum + (byCaller[index] ?? 0), 0));
    return [
      name,
      {
        rate: latencies.length / all.reduce((sum, driven) => sum + driven.seconds, 0),
        median: median(latencies),
        p99: quantile(latencies, 0.99),
        leastShare: Math.min(...served) / (latencies.length / callers.length),
      },
    ];
  });
  return Object.fromEntries(measured);
}
