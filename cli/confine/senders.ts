import type { HookEvent } from "../hook/event";
import type { Sender } from "../hook/relay";
import { processesUnder } from "./processes";

/**
 * Tells the client's hook from a script that poses as it. They share a user and a sandbox, so no secret can. But the
 * client starts a new hook for each event, while a script was there at an earlier event, or its call is still open.
 */
export class Senders {
  /** The processes that were there before any call was allowed. */
  private readonly clients = new Set<string>();
  private hasRun = false;
  private seen = new Set<string>();
  /** Allowed calls that may start a process, and have no result yet. */
  private open: string[] = [];

  constructor(private readonly startsProcesses: (tool: string) => boolean) {}

  /** `title` is what the sender calls itself while it waits for the answer to this very event. */
  of(event: HookEvent, title: string): Sender {
    const processes = processesUnder(process.pid);
    const earlier = this.seen;
    this.seen = new Set(processes.map(({ id }) => id));
    if (!this.hasRun) {
      // A namespace's first process adopts every orphan, so it vouches for none.
      for (const { id, pids } of processes) if (pids.at(-1) !== 1) this.clients.add(id);
      return "client";
    }

    let link = processes.find((one) => one.title === title);
    const parentOf = (pid: number): typeof link => processes.find((one) => one.pid === pid);
    while (link && !earlier.has(link.id)) link = parentOf(link.parent);
    if (!link || !this.clients.has(link.id)) return "script";

    const { open } = this;
    if (event.type === "result")
      this.open = open.filter((_, at) => at !== open.indexOf(event.call.id ?? event.call.tool));
    else if (event.type === "prompt" || event.type === "closing") this.open = [];
    return open.length > 0 ? "unsure" : "client";
  }

  /** Whether a call may have started this process. */
  isScript(id: string): boolean {
    return this.hasRun && !this.clients.has(id);
  }

  allowed({ id, tool }: { id?: string; tool: string }): void {
    this.hasRun = true;
    if (this.startsProcesses(tool)) this.open.push(id ?? tool);
  }
}
