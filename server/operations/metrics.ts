import { Counter, Gauge, Histogram, Registry } from "prom-client";
import { statusSchema } from "@/lib/schema/decision";
import type { Context } from "../context";
import { Census, type Counts } from "./census";
import { withinTimeLimit } from "./time-limit";

const SECONDS = [0.001, 0.0025, 0.005, 0.01, 0.025, 0.1, 0.25, 1, 5, 30];

/** One node's metrics. Only requests are counted as they happen; the rest is read when asked for. */
export class Metrics {
  private readonly registry = new Registry();
  private readonly census: Census;
  private readonly requests = new Histogram({
    name: "countersign_request_duration_seconds",
    help: "Time until an API request's answer began.",
    labelNames: ["route", "status"],
    buckets: SECONDS,
    registers: [this.registry],
  });

  constructor(private readonly context: Context) {
    this.census = new Census(context);
  }

  observe(route: string, status: number, seconds: number): void {
    this.requests.observe({ route, status }, seconds);
  }

  /** While the database is away its figures are left out, since old ones would look current. */
  async text(): Promise<string> {
    const counts = await withinTimeLimit(this.census.take()).catch(() => undefined);
    const present = new Registry();
    const registers = [present];
    const gauge = (name: string, help: string, value: number): void => new Gauge({ name, help, registers }).set(value);
    const total = (name: string, help: string, value: number): void =>
      new Counter({ name, help, registers }).inc(value);

    const { rss, heapUsed } = process.memoryUsage();
    const { user, system } = process.cpuUsage();
    gauge("process_resident_memory_bytes", "Resident memory.", rss);
    gauge("nodejs_heap_size_used_bytes", "JavaScript heap in use.", heapUsed);
    total("process_cpu_seconds_total", "Processor time.", (user + system) / 1e6);
    total("countersign_commit_failures_total", "Groups of commands that failed.", this.context.store.failures);
    gauge("countersign_database_up", "Whether the database answered this scrape.", counts ? 1 : 0);
    if (counts) {
      gauge("countersign_ledger_entries", "Entries in the ledger.", counts.entries);
      gauge("countersign_open_holds", "Cases that are held.", counts.cases.get("held") ?? 0);
      gauge("countersign_standing_halts", "Halts that have not been retracted.", counts.halts);
      gauge("countersign_docket_hearings", "Hearings that are owed.", counts.docket);
      gauge("countersign_outbox_messages", "Notifications that are yet to be delivered.", counts.outbox);
      registerCases(present, counts);
      registerStreams(present, counts);
    }
    return Registry.merge([this.registry, present]).metrics();
  }
}

function registerCases(registry: Registry, { cases }: Counts): void {
  const help = "Cases by their present status.";
  const gauge = new Gauge({ name: "countersign_cases", help, labelNames: ["status"], registers: [registry] });
  for (const status of statusSchema.options) gauge.set({ status }, cases.get(status) ?? 0);
}

function registerStreams(registry: Registry, { streams }: Counts): void {
  const [name, help] = ["countersign_stream_waiting_entries", "Entries that a stream has yet to deliver."];
  const gauge = new Gauge({ name, help, labelNames: ["stream"], registers: [registry] });
  for (const [stream, waiting] of streams) gauge.set({ stream }, waiting);
}
