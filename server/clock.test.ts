import { afterEach, expect, it, onTestFinished, vi } from "vitest";
import { embeddedEngine, postgresEngine, type Engine } from "@/test/databases";
import { startDeployment } from "@/test/deployment";
import { Clock } from "./clock";

const HOUR = 3_600_000;

afterEach(() => void vi.useRealTimers());

async function start(engine: Engine, ledgerAhead = 0) {
  const gate = await startDeployment(engine);
  gate.advance(ledgerAhead);
  await gate.agent("filesystem");
  const stop = new AbortController();
  onTestFinished(() => (stop.abort(), gate.close()));
  const began = Date.now();
  vi.useFakeTimers({ toFake: ["Date", "performance"] });
  const { now } = await Clock.start(gate.context.database, stop.signal);
  return { began, hours: () => Math.round((Date.parse(now()) - began) / (HOUR / 10)) / 10 };
}

it.skipIf(postgresEngine.skip)("keeps PostgreSQL's time, whatever the machine's clock says", async () => {
  const { began, hours } = await start(postgresEngine);
  for (const wrong of [1000, -1000]) {
    vi.setSystemTime(began + wrong * HOUR);
    expect(hours()).toBe(0);
  }
  vi.advanceTimersByTime(2 * HOUR);
  expect(hours()).toBe(2);
});

it("runs on from a ledger that is ahead, meets the true time again, and never goes back", async () => {
  const { began, hours } = await start(embeddedEngine, 2 * HOUR);
  expect(hours()).toBe(2);
  vi.advanceTimersByTime(10 * HOUR);
  expect(hours()).toBe(11);
  vi.advanceTimersByTime(20 * HOUR);
  expect(hours()).toBe(30);
  vi.setSystemTime(began);
  vi.advanceTimersByTime(HOUR);
  expect(hours()).toBe(30.9);
});
