import type { CallToolResult } from "@modelcontextprotocol/server";
import { messageOf } from "@/lib/base/errors";
import { hashJson } from "@/lib/base/hash";
import { sameJson } from "@/lib/base/json";
import { visible } from "@/lib/base/text";
import { AgentRun, contentNotices, MemoryBacklog, type Backlog, type Notice, type Send } from "@/lib/client/agent-run";
import type { ClientOptions } from "@/lib/client/client";
import { requestsTo } from "@/lib/client/requests";
import type { RouteInput } from "@/lib/client/routes/table";
import type { CaseView } from "@/lib/client/views/cases";
import type { ManifestView, OfferView } from "@/lib/client/views/runs";
import type { Action } from "@/lib/schema/action";
import type { ActualChanges } from "@/lib/schema/actual-changes";
import { receiptOf } from "./receipt";
import type { Workspace } from "./workspace";

/** A server that takes longer counts as unreachable, so the agent hears from us before its client gives up. */
const ANSWER_SECONDS = 20;

type Called = Pick<CaseView, "id"> & Action;

/** The gateway's side of the API: one key and one run. */
export class Agent {
  onGrantsChanged?: () => void;
  /** As last seen. */
  granted?: Pick<ManifestView, "grants" | "except">;
  private readonly send: Send;
  private opened?: AgentRun;

  constructor(
    server: ClientOptions,
    private readonly openRun: (send: Send) => Promise<string>,
    readonly backlog: Backlog = new MemoryBacklog(),
    readonly warn = (text: string): void => console.error(text),
  ) {
    this.send = requestsTo(server, ANSWER_SECONDS);
  }

  /** For a gateway in a process of its own. */
  static remote(
    { url, key }: { url: string; key: string },
    command: string[],
    workspace: Workspace,
    backlog: Backlog,
  ): Agent {
    // The name is the same after a restart, so the run keeps what it has read, made and been refused.
    const name = `gateway ${hashJson({ command, ...workspace })}`;
    const body = { instruction: "", name, via: "gateway" as const, ...workspace };
    return new Agent({ url, token: key }, async (send) => (await send("openRun", { body })).id, backlog);
  }

  /** Asked for anew each time, since an amendment can change which arguments are paths. */
  async manifest(): Promise<ManifestView> {
    const manifest = await this.send("getManifest", {});
    this.backlog.sealFor?.(manifest.sealingKey);
    const granted = { grants: manifest.grants, except: manifest.except };
    const changed = this.granted !== undefined && !sameJson(this.granted, granted);
    this.granted = granted;
    if (changed) this.onGrantsChanged?.();
    return manifest;
  }

  async run(): Promise<AgentRun> {
    return (this.opened ??= new AgentRun(this.send, await this.openRun(this.send), this.backlog));
  }

  async offer(body: RouteInput<"offerTools">["body"]): Promise<OfferView> {
    return this.send("offerTools", { body });
  }

  /** Whether what is kept stops the run's calls in every process, and after a restart. */
  get keepsForAll(): boolean {
    return !(this.backlog instanceof MemoryBacklog);
  }

  /** Never throws, since the tool has run. False if it is kept, to be sent later. */
  async report(
    view: Called,
    answer: CallToolResult,
    more: { ran?: false; changes?: ActualChanges } = {},
  ): Promise<boolean> {
    const { aside = "", ...receipt } = receiptOf(answer);
    return this.observe(view, aside, { type: "receipt", case: view.id, source: view.tool, ...receipt, ...more });
  }

  /** Never throws: where the server does not hear of it, it comes to the same once no receipt has followed. */
  async reportUnknown({ id }: Pick<CaseView, "id">): Promise<void> {
    await this.send("report", { id, body: { ok: false, unknown: true } }).catch(() => undefined);
  }

  /** Records text that no call brought, or throws. */
  async read(text: string, source: string): Promise<void> {
    const run = await this.run();
    for (const notice of contentNotices(text, source)) await run.tell(notice);
  }

  /** Records what the agent reads of a call beside its receipt, or with none. Never throws. */
  async observe({ id, tool, args }: Called, text: string, ...receipt: Notice[]): Promise<boolean> {
    for (const notice of [...contentNotices(text, tool), ...receipt]) this.backlog.keep(notice, { tool, args });
    try {
      await this.catchUp();
      return true;
    } catch (error) {
      this.warn(visible(`The receipt of ${id} is kept, and no call runs until it is recorded. ${messageOf(error)}`));
      return false;
    }
  }

  /** Sends what is kept. With nothing to send, it opens no run. */
  catchUp(): Promise<void> {
    return this.backlog.drain(async (notice) => (await this.run()).tell(notice));
  }
}
