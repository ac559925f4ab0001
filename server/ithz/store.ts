import { EventEmitter } from "node:events";
import { isRefusal, Refusal } from "@/lib/base/errors";
import type { TreeHead } from "@/lib/log/checkpoint";
import type { Transaction } from "@/lib/fold/transaction";
import { cases } from "@/lib/schema/records/cases";
import type { StateReader } from "@/lib/base/state";
import type { Database } from "../database/database";
import { commit } from "./commit";
import { Draft } from "./draft";
import { readNews } from "./news";
import { RecordCache, type Attempt } from "./record-cache";
import { tryCommit } from "./trial";
import { readHead, type Head } from "./tree";

type Job = { command: (tx: Transaction) => unknown; settle: (attempt: Attempt<unknown>) => void };

/** The command of `refresh`. A group of these alone skips deciding, and needs no turn. */
const ONLY_CATCH_UP = (): null => null;

const GROUP_SIZE = 256;
const CACHED_RECORDS = 50_000;
const CACHED_BYTES = 64 * 1024 * 1024;
const SMALL_SCOPE = 2000;
const MAX_FETCHES = 2000;
const MAX_CONFLICTS = 100;
const OUTAGE_MS = 2000;

/**
 * The ITHZ store. Commands run one after another on the state as the commands before them left it, and
 * commit in groups with no lock held meanwhile. If another node got in first, the group is decided again.
 */
export class Store {
  /** `grew` carries the ids of the cases touched, or null when they are not known. */
  readonly events = new EventEmitter<{ grew: [size: number, cases: ReadonlySet<string> | null] }>().setMaxListeners(0);
  /** How many groups have failed as a whole. */
  failures = 0;
  /** `failures` at the last trial that found room. */
  private failuresTried?: number;
  private readonly queue: Job[] = [];
  private cache: RecordCache;
  private cachedBytes = 0;
  private stale = false;
  /** Another node has written since this one last did, so the next group waits for its turn. */
  private contended = false;
  private draining?: Promise<void>;

  private constructor(
    readonly database: Database,
    private head: Head,
    private readonly clock: () => string,
  ) {
    this.cache = new RecordCache(database, SMALL_SCOPE);
  }

  static async open(database: Database, seen: TreeHead, clock: () => string): Promise<Store> {
    return new Store(database, await readHead(database, seen), clock);
  }

  /** Committed entries only. */
  get tree(): TreeHead {
    return { size: this.head.tip.size, root: this.head.frontier.root() };
  }

  /**
   * Resolves once the command's entries are durable. A command may run several times, so it must do nothing
   * but read and append. One that throws stores nothing; one that returns a refusal stores its entries first.
   */
  async write<T>(command: (tx: Transaction) => T | Refusal): Promise<T> {
    const attempt = await new Promise<Attempt<unknown>>((settle) => {
      this.queue.push({ command, settle });
      this.draining ??= this.drain();
    });
    if ("error" in attempt) throw attempt.error;
    if (isRefusal(attempt.value)) throw attempt.value;
    return attempt.value as T;
  }

  /** Reads the projections as committed, without waiting for writers. */
  async read<T>(query: (state: StateReader) => T): Promise<T> {
    const cache = new RecordCache(this.database);
    for (let fetches = 0; fetches < MAX_FETCHES; fetches++) {
      const attempt = cache.attempt(() => query(cache));
      if (attempt && "error" in attempt) throw attempt.error;
      if (attempt) return attempt.value;
      await cache.fetch();
    }
    throw tooManyFetches();
  }

  /**
   * Answers from memory, or not at all. Another node may have changed the answer since,
   * so it serves only to prepare a command that checks it again.
   */
  peek<T>(query: (state: StateReader) => T): T | undefined {
    return this.cache.peek(query);
  }

  /** As `peek`, and from the database where memory has no answer. */
  async recall<T>(query: (state: StateReader) => T): Promise<T> {
    const [answer] = this.peek((state) => [query(state)] as const) ?? [await this.read(query)];
    return answer;
  }

  /** Catches up with other nodes, and proves that the database answers. */
  async refresh(): Promise<TreeHead> {
    await this.write(ONLY_CATCH_UP);
    return this.tree;
  }

  /** Fails as a commit would, and stores nothing. It looks for room at first and after a failure, until it finds some. */
  async requireWritable(): Promise<void> {
    const { failures } = this;
    await tryCommit(this.database, failures !== this.failuresTried);
    this.failuresTried = failures;
  }

  async idle(): Promise<void> {
    await this.draining;
  }

  private async drain(): Promise<void> {
    do {
      // Requests that arrived together then share one commit, also where queries block the event loop.
      await new Promise(setImmediate);
      const jobs = this.queue.splice(0, GROUP_SIZE);
      const began = performance.now();
      try {
        if (jobs.every(({ command }) => command === ONLY_CATCH_UP)) {
          await this.catchUp();
          for (const job of jobs) job.settle({ value: null });
        } else for (const [job, attempt] of await this.commitGroup(jobs)) job.settle(attempt);
      } catch (error) {
        // The commit may or may not have happened. Only the database knows, so ask it before going on.
        this.stale = true;
        this.failures++;
        // Those who queued through an outage would otherwise wait it out again, group by group.
        const queued = performance.now() - began > OUTAGE_MS ? this.queue.splice(0) : [];
        for (const job of [...jobs, ...queued]) job.settle({ error });
      }
    } while (this.queue.length > 0);
    this.draining = undefined;
  }

  private async commitGroup(jobs: Job[]): Promise<Map<Job, Attempt<unknown>>> {
    for (let conflicts = 0; conflicts < MAX_CONFLICTS; conflicts++) {
      // Otherwise the node with the warmest cache would win every race, and the others would starve.
      const release = this.contended ? await this.database.takeTurn() : undefined;
      try {
        if (this.stale || release) this.contended = await this.catchUp();
        if (this.cache.size > CACHED_RECORDS || this.cachedBytes > CACHED_BYTES) this.forget();
        const { draft, attempts } = await this.decideGroup(jobs);
        if (draft.appended.length === 0) {
          if (!(await this.catchUp())) return attempts;
        } else if (await commit(this.database, draft, release !== undefined)) {
          this.advance(draft);
          return attempts;
        }
        this.contended = true;
      } finally {
        release?.();
      }
    }
    throw new Refusal("unavailable", "The ledger is too busy. Nothing was recorded; try again.");
  }

  private async decideGroup(jobs: Job[]): Promise<{ draft: Draft; attempts: Map<Job, Attempt<unknown>> }> {
    const draft = new Draft(this.head, this.cache);
    const attempts = new Map<Job, Attempt<unknown>>();
    for (let fetches = 0; attempts.size < jobs.length; fetches++) {
      if (fetches > 0) await this.cache.fetch();
      for (const job of jobs.filter((job) => !attempts.has(job))) {
        const tx = draft.begin(this.clock());
        const attempt = fetches < MAX_FETCHES ? this.cache.attempt(() => job.command(tx)) : { error: tooManyFetches() };
        if (attempt) attempts.set(job, attempt);
        if (attempt && "value" in attempt) draft.keep(tx);
      }
    }
    return { draft, attempts };
  }

  private advance({ appended, changes, head }: Draft): void {
    this.head = head;
    for (const { entry } of appended) if (entry.type === "run.opened" && entry.run) this.cache.noteNewRun(entry.run);
    changes.writeTo(this.cache);
    for (const { blobs } of appended) for (const blob of Object.values(blobs)) this.cachedBytes += blob.length;
    this.events.emit("grew", head.tip.size, new Set(appended.flatMap(({ entry }) => entry.case ?? [])));
  }

  /** Whether other nodes had written meanwhile. */
  private async catchUp(): Promise<boolean> {
    const { size } = this.head.tip;
    const news = await readNews(this.database, this.head);
    this.head = news?.head ?? (await readHead(this.database, this.tree));
    if (news) this.cache.learn(news.changes);
    else this.forget();
    this.stale = false;
    if (this.head.tip.size === size) return false;
    const touched = news?.changes.flatMap(([scope, key]) => (scope === cases.scope ? [key] : []));
    this.events.emit("grew", this.head.tip.size, touched ? new Set(touched) : null);
    return true;
  }

  private forget(): void {
    this.cache = new RecordCache(this.database, SMALL_SCOPE);
    this.cachedBytes = 0;
  }
}

function tooManyFetches(): Refusal {
  return new Refusal("too_deep", `This needs more than ${MAX_FETCHES} rounds of reading. Nothing was recorded.`);
}
