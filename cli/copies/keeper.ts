import { relative } from "node:path";
import { messageOf } from "@/lib/base/errors";
import { isWithin } from "@/lib/base/path";
import { clip } from "@/lib/base/text";
import type { Backlog } from "@/lib/client/agent-run";
import type { CaseView } from "@/lib/client/views/cases";
import type { FileFact } from "@/lib/schema/action";
import type { Copied, Copies, Touch, Watched } from "@/server/gateway/copies";
import { makeCopy, surveyOf, type FreshCopy, type Extent } from "./copy";
import { digest, watchName, watchNames } from "./folder";
import { History, type RevisedFile } from "./history";
import { settleLate } from "./late";
import { reportOf, warningOf } from "./report";
import { ignoredAmong } from "./repository";
import { CopyStore } from "./store";
import { sweepIfDue } from "./sweep";
import { drainUnsent } from "./unsent";
import { FOLDER, isCopied, isKind, type Version } from "./version";
import { statOf } from "./walk";
import { foreseenIn, readWatch, saveWatch, settle, type Watch } from "./watch";

/** `session` is the client's name for the run. `seconds` is how long one copy may take. */
type KeeperSetup = { folder: string; session: string; key: string; keyFile?: string; seconds: number };

/** More calls than this without a result mean that results are not coming. */
const MAX_WATCHES = 24;

/**
 * Keeps a copy before each call that may change files, and works out afterwards what did change.
 *
 * @example
 * const copied = await keeper.copy(run, workspace, { paths: ["/app/notes.md"], anywhere: false });
 * await copied.watch(view); // once the call is allowed, and before it runs
 * const { changes, warning } = await keeper.finish(view.id);
 */
export class Keeper implements Copies {
  private readonly store: CopyStore;
  readonly folder: string;

  constructor(private readonly setup: KeeperSetup) {
    this.store = new CopyStore((this.folder = setup.folder));
  }

  /** Never throws: what could not be copied is a fact for the judge. */
  async copy(run: string, workspace: string[], { paths, anywhere, outlasts }: Touch): Promise<Copied> {
    const [start = ""] = workspace;
    const isInside = (path: string): boolean => workspace.some((root) => isWithin(path, root));
    const history = History.of(this.store, start);
    const originOf = (path: string, version: Version): RevisedFile["origin"] =>
      history.authorOf(path, version, run)?.origin;
    let extent: Extent = { roots: [], paths };
    let failure: string | undefined;
    const attempt = (): Promise<FreshCopy | undefined> =>
      makeCopy(this.store, extent, this.deadline()).catch((error: unknown) => void (failure ??= messageOf(error)));

    if (anywhere || paths.some((path) => isInside(path) && statOf(path)?.isDirectory()))
      extent = { roots: workspace, paths };
    let copy = await attempt();
    // The files that the call names may fit where the whole does not.
    if (!copy && extent.roots.length > 0 && paths.length > 0) {
      extent = { roots: [], paths };
      copy = await attempt();
    }

    const left = Object.entries(anywhere ? (copy?.files ?? {}) : {}).find(
      ([path, one]) => one && !isCopied(one) && !one.skipped && !one.saved && isInside(path) && !originOf(path, one),
    );
    const why =
      failure ?? (left && `${relative(start, left[0]).toWellFormed()} is too large to copy, or cannot be read`);
    return {
      uncopied: anywhere && why ? clip(why, 300) : undefined,
      factOf: (path) => (copy ? factOf(path, copy, originOf) : { copied: false }),
      watch: async (view) => {
        if (copy) await this.watch(view, { run, workspace: start, extent, copy, outlasts: outlasts || undefined });
      },
    };
  }

  async ignoredIn(repository: string, paths: string[]): Promise<string[]> {
    // Where git gives no answer, nothing is known to be ignored.
    return [...(await ignoredAmong(repository, paths, this.deadline(), true).catch(() => []))];
  }

  /** What a call changed, if it was watched. A failure leaves the watch, for the turn's end or an undo to take up. */
  async finish(caseId: string): Promise<Watched | undefined> {
    const name = watchName(this.setup.session, caseId);
    const watch = readWatch(this.store, name);
    if (!watch) return undefined;
    const deadline = this.deadline();
    const { revision, texts, copy } = await settle(this.store, watch, deadline);
    if (watch.outlasts && !watch.dormant) saveWatch(this.store, name, { ...watch, copy, started: revision.ended + 1 });
    else this.store.remove(`watched/${name}`);
    sweepIfDue(this.store);
    return { changes: await reportOf(revision, texts, deadline), warning: warningOf(revision) };
  }

  /** At the end of a turn, so that a person's later edits are not put down to a call whose end was not seen. */
  finishTurn(): Promise<void> {
    return settleLate(this.store, watchNames(this.folder, this.setup.session), this.deadline());
  }

  /** Hands over what this key's cases have yet to hear, such as an undo that was made while the server was down. */
  handOver(backlog: Backlog): Promise<void> {
    return drainUnsent(this.store, ({ notice }) => backlog.keep(notice), digest(this.setup.key));
  }

  private async watch(
    view: CaseView,
    what: Pick<Watch, "run" | "workspace" | "extent" | "copy" | "outlasts">,
  ): Promise<void> {
    const { session, key, keyFile } = this.setup;
    const names = watchNames(this.folder, session);
    if (names.length >= MAX_WATCHES) {
      await this.finishTurn();
      // Case ids begin with their time.
      for (const name of names.slice(0, MAX_WATCHES / 2)) this.store.remove(`watched/${name}`);
    }
    const sources: Watch["sources"] = [{ case: view.id, agent: digest(key), keyFile, cause: "late" }];
    const step = { id: view.id, says: clip(view.says, 200), started: Date.now(), sources };
    saveWatch(this.store, watchName(session, view.id), { ...what, ...step, foreseen: foreseenIn(view) });
  }

  private deadline(): number {
    return Date.now() + this.setup.seconds * 1000;
  }
}

function factOf(
  path: string,
  copy: FreshCopy,
  originOf: (path: string, version: Version) => RevisedFile["origin"],
): Partial<FileFact> {
  const version = copy.files[path];
  if (version === null) return {};
  const tracked = surveyOf(copy, path)?.tracks(path);
  if (version && !isKind(version, FOLDER)) {
    const holds = version.saved ? "committed" : (originOf(path, version) ?? "unsaved");
    return { tracked, holds, copied: isCopied(version) };
  }
  const inside = Object.entries(copy.files).filter(
    ([inner, one]) => one && one.skipped !== "generated" && isWithin(inner, path),
  );
  if (inside.some(([inner, one]) => one && originOf(inner, one) !== "made")) return { tracked, holds: "unsaved" };
  // What git holds is not in the copy, so the rest cannot speak for a folder that has any of that.
  const isWholeKnown = inside.length > 0 && !tracked && !Object.keys(copy.heads).some((root) => isWithin(root, path));
  return { tracked, holds: isWholeKnown ? "made" : undefined };
}
