import { dirname } from "node:path";
import { isRefusal } from "@/lib/base/errors";
import { AgentRun, type Notice, type Send } from "@/lib/client/agent-run";
import type { JsonObject } from "@/lib/base/json";
import type { Followed } from "@/lib/client/correction";
import type { Account } from "@/lib/schema/account";
import type { Facts } from "@/lib/schema/action";
import type { RouteInput } from "@/lib/client/routes/table";
import type { CaseView } from "@/lib/client/views/cases";
import type { ManifestView, RunView } from "@/lib/client/views/runs";
import { withCopy, type Copied } from "@/server/gateway/copies";
import { guardedNear } from "@/server/gateway/guarded";
import { apiOf } from "./api";
import type { SessionCopies } from "./copies";
import type { Scene, ToolCall } from "./event";
import type { Journal } from "./journal";
import { look, realFolder } from "./look";
import type { Access } from "./options";
import type { Remotes } from "./project";

const POLL_SECONDS = 20;
const REMOTES = "remotes";
/** Only such a call pays for asking git about its remotes. */
const REACHES_FORGE = /push|(?:\b|\\n)(?:gh|glab) /;

/** Whether a text may hold a link to one of the remotes, which has its owner and name in it. */
const linksTo = ({ remotes }: Remotes, text: string): boolean =>
  text.includes("https://") &&
  Object.values(remotes).some(
    ({ address }) => address !== "" && text.toLowerCase().includes(address.replace(/^[^/]*/, "").toLowerCase()),
  );

/** Kept between calls, so that an allowed call costs one request. */
type Known = { run: RunView; manifest: ManifestView };

type Asking = {
  /** In seconds since this process began. */
  deadline: number;
  /** The client's event. */
  input: JsonObject;
  /** The client can run other arguments than it sent. */
  correctable: boolean;
};

/** One session of a client, which is one run. */
export class Session {
  /** The case that is being waited for. */
  held?: CaseView;
  /** The correction that has taken the call's place. */
  followed?: Followed;

  private readonly api: Send;
  private known?: Known;
  /** For the latest proposal. */
  private copied?: Copied;

  constructor(
    private readonly access: Access,
    private readonly name: string,
    private readonly scene: Scene,
    private readonly journal: Journal,
    private readonly copies: SessionCopies,
  ) {
    this.api = apiOf(access);
  }

  /** Tells the run all that it has yet to hear. */
  async catchUp(unkept: Notice[] = []): Promise<void> {
    await this.inRun(async (run) => {
      for (const notice of unkept) await run.tell(notice);
      await run.catchUp();
    });
  }

  /** The call may run only if the answer has `redeemed`, and then as `followed` has it, if that is set. */
  async clear(given: ToolCall, { deadline, input, correctable }: Asking): Promise<CaseView> {
    this.journal.requireWritable();
    for (;;) {
      const { followed } = this;
      const call = { ...given, args: followed?.args ?? given.args };
      this.journal.schedule(call);
      let facts: Facts | undefined;
      let view = await this.inRun((run, known) =>
        run.propose(async () => {
          const proposal = await this.proposalOf(call, known);
          ({ facts } = proposal);
          return { ...proposal, correctable, follows: followed?.case };
        }),
      );
      if (view.redeemed === true) {
        await this.copied?.watch(view);
        this.journal.expect(call, view.id);
        if (followed) this.journal.noteCorrection(view.id, followed.told);
      }
      if (view.status === "held") {
        const held = view;
        const account = async (): Promise<Account> =>
          (await import("@/cli/hook/account")).accountOf(held, { input, call, facts, cwd: realFolder(this.scene.cwd) });
        view = await this.inRun((run) => this.waitFor(run, held, deadline, account));
        // Proposing again joins the approved case and spends it, unless the facts have changed meanwhile.
        if (view.status === "allowed" && view.capability !== undefined) continue;
      }
      if (!correctable || !view.correction) return view;
      this.followed = (await import("@/lib/client/correction")).follow(view, call.args, followed);
    }
  }

  private async inRun<T>(work: (run: AgentRun, known: Known) => Promise<T>): Promise<T> {
    this.known ??= (this.journal.recall(this.access.key) as Known | undefined) ?? (await this.learn());
    const within = (known: Known): Promise<T> => {
      // A halt of this run is to stop the sandbox's connections too.
      if (process.env.COUNTERSIGN_SANDBOX_TOKEN) process.send?.(known.run.id);
      return work(new AgentRun(this.api, known.run.id, this.journal), known);
    };
    return within(this.known).catch(async (error: unknown) => {
      // The constitution has been amended, or the server restored from a backup.
      if (!isRefusal(error) || (error.code !== "conflict" && error.code !== "not_found")) throw error;
      return within((this.known = await this.learn()));
    });
  }

  private async proposalOf(call: ToolCall, { run, manifest }: Known): Promise<RouteInput<"propose">["body"]> {
    const { seen, touch, reads } = await look(call, this.scene, manifest, run.cwd);
    const cwd = realFolder(this.scene.cwd);
    const first = this.journal.recall(REMOTES) as Remotes | undefined;
    const text = JSON.stringify(call.args);
    if (first && ((touch.anywhere && REACHES_FORGE.test(text)) || linksTo(first, text))) {
      const { projectAt, tipsAt } = await import("@/cli/hook/project");
      const folders = Object.entries(seen.facts.files ?? {}).filter(([, { type }]) => type === "directory");
      const named = [cwd, ...folders.map(([path]) => path)];
      [seen.facts.project, seen.facts.head] = await Promise.all([
        projectAt(run.cwd ?? cwd, first, named),
        text.includes("push") ? tipsAt(named, text) : undefined,
      ]);
    }
    const workspace = [
      ...new Set([run.cwd ?? cwd, ...this.scene.roots.map(realFolder), ...(seen.facts.worktrees ?? [])]),
    ];
    const home = dirname(this.copies.folder);
    const guarded = guardedNear(reads, text, { home, data: manifest.dataFolder, cwd, workspace });
    if (guarded) seen.facts.guarded = guarded;
    const { facts, copied } = await withCopy(this.copies, seen, { run: run.id, workspace, cwd, touch });
    this.copied = copied;
    const sandboxToken = process.env.COUNTERSIGN_SANDBOX_TOKEN;
    return { ...seen, facts: { ...facts, sandboxToken }, constitution: manifest.constitution, redeem: true };
  }

  /** Opens or resumes the run. */
  private async learn(): Promise<Known> {
    const folders = this.scene.roots.length > 0 ? this.scene.roots : [this.scene.cwd];
    const [cwd, ...roots] = folders.map(realFolder);
    const [run, manifest] = await Promise.all([
      this.api("openRun", { body: { instruction: "", name: this.name, via: "hook", cwd, roots } }),
      this.api("getManifest", {}),
    ]);
    this.journal.sealFor(manifest.sealingKey);
    try {
      // The project is fixed by what was true when the run began.
      if (!this.journal.recall(REMOTES)) {
        const { remotesAt } = await import("@/cli/hook/project");
        this.journal.remember(REMOTES, await remotesAt(run.cwd ?? cwd ?? "."));
      }
      this.journal.remember(this.access.key, { run, manifest });
      this.journal.sweep();
    } catch {
      // A full disk must not keep a result from the server.
    }
    return { run, manifest };
  }

  private async waitFor(
    run: AgentRun,
    held: CaseView,
    deadline: number,
    account: () => Promise<Account>,
  ): Promise<CaseView> {
    this.held = held;
    if (this.journal.isFirstSight(held.id)) {
      await run.explain(held, account);
      if (this.access.notify !== false) (await import("@/cli/desktop")).notifyOfHold(held);
    }
    const view = await run.wait(held, { seconds: deadline - process.uptime(), pollSeconds: POLL_SECONDS });
    this.held = undefined;
    return view;
  }
}
