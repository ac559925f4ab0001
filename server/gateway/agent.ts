import { setTimeout as sleep } from "node:timers/promises";
import { Client } from "@/lib/client/client";
import { Letters } from "@/lib/client/letters";
import type { RouteInput } from "@/lib/client/routes/table";
import type { CaseView, ManifestView } from "@/lib/client/views";
import { hashJson } from "@/lib/encoding/hash";
import { sameJson } from "@/lib/encoding/json";
import { isPassing, isRefusal } from "@/lib/errors";
import type { Workspace } from "./workspace";

const POLL_SECONDS = 4;
const RECONNECT_MS = 500;
/** A server that takes longer counts as unreachable, so the agent hears from us before its client gives up. */
const ANSWER_MS = 20_000;
const POLL_GRACE_MS = 5000;

/** The gateway's side of the API: one key and one run. */
export class Agent {
  onGrantsChanged?: () => void;
  /** As last seen. */
  granted?: Pick<ManifestView, "grants" | "except">;
  private run?: string;

  constructor(
    readonly client: Client,
    private readonly openRun: () => Promise<string>,
    readonly owed = new Letters(),
  ) {}

  /** For a gateway in a process of its own. */
  static remote(server: { url: string; key: string }, command: string[], workspace: Workspace): Agent {
    const client = new Client({
      url: server.url,
      token: server.key,
      fetch: (url, init) => fetch(url, { ...init, signal: init.signal ?? AbortSignal.timeout(ANSWER_MS) }),
    });
    // The name is the same after a restart, so the run keeps what it has read, made and been refused.
    const name = `gateway ${hashJson({ command, ...workspace })}`;
    const body = { instruction: "", name, via: "gateway" as const, ...workspace };
    return new Agent(client, async () => (await client.call("openRun", { body })).id);
  }

  /** Asked for anew each time, since an amendment can change which arguments are paths. */
  async manifest(): Promise<ManifestView> {
    const manifest = await this.client.call("getManifest");
    const granted = { grants: manifest.grants, except: manifest.except };
    const changed = this.granted !== undefined && !sameJson(this.granted, granted);
    this.granted = granted;
    if (changed) this.onGrantsChanged?.();
    return manifest;
  }

  async propose(body: RouteInput<"propose">["body"]): Promise<CaseView> {
    this.run ??= await this.openRun();
    return this.client.call("propose", { id: this.run, body: { ...body, join: true } });
  }

  /** The case once it is no longer held, or as last seen at the deadline. It waits through a restart of the server. */
  async outlast(held: CaseView, deadline: number, signal: AbortSignal, tick: () => void): Promise<CaseView> {
    let view = held;
    while (view.status === "held" && Date.now() < deadline) {
      signal.throwIfAborted();
      tick();
      const wait = Math.max(0, Math.min(POLL_SECONDS, (deadline - Date.now()) / 1000));
      const stalled = AbortSignal.timeout(Math.ceil(wait * 1000) + POLL_GRACE_MS);
      try {
        view = await this.client.call("getCase", {
          id: held.id,
          query: { wait },
          signal: AbortSignal.any([signal, stalled]),
        });
      } catch (error) {
        const passing = isRefusal(error) ? isPassing(error) : stalled.aborted;
        if (!passing) throw error;
        await sleep(RECONNECT_MS, undefined, { signal });
      }
    }
    return view;
  }
}
