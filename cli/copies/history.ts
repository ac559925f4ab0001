import { join } from "node:path";
import type { ChangeCause } from "@/lib/schema/actual-changes";
import { digest, namesIn } from "./folder";
import type { KeptFolder } from "./git-folder";
import type { CopyStore } from "./store";
import type { Tip } from "./tips";
import { isSame, type Version, type Difference } from "./version";

export type GitPart =
  | { type: "repository"; kept: KeptFolder; isKept: boolean }
  | { type: "tip"; kept: KeptFolder; isKept: boolean; tip: Tip }
  | { type: "staged"; repository: string; path: string; isKept: true };

export type RevisedFile = Difference & {
  /** No person's unsaved work is in `after`: the run made the file, or edited it from what was committed. */
  origin?: "made" | "edited";
  /** A program wrote `after` by itself, so nobody misses it. */
  output?: true;
  /** Another file that held this very content before. */
  source?: string;
  /** `before` is as another step left it at this time, after this one had begun. */
  since?: number;
  /** It is no file, but a part of a repository. */
  git?: GitPart;
  predicted?: true;
  loss?: true;
};

/** How to reach the server about a case. The key itself is not kept: `agent` is its digest. */
export type CaseAddress = { case: string; agent: string; keyFile?: string };

/** A tool call, or an undo. `id` is its case, or the undo's own. */
export type Activity = {
  id: string;
  run: string;
  says: string;
  workspace: string;
  started: number;
  /** The cases that are to hear of it: a call's own, or those that an undo reverses. */
  sources: (CaseAddress & { cause: ChangeCause })[];
};

/** What one step changed. `late`: its end was not seen, so other hands may have had a part. */
export type Revision = Activity & {
  ended: number;
  late?: true;
  changes: RevisedFile[];
  /** Empty folders that went with them. */
  folders?: string[];
};

type Listed = { name: string; ended: number; run: string; id: string };

const HISTORY = "history";
export const isUndo = ({ id }: Pick<Activity, "id">): boolean => id.startsWith("undo_");

/** The changes in one workspace, a file for each step that made any. */
export class History {
  private readonly loaded = new Map<string, Revision | undefined>();
  private listed?: Listed[];

  constructor(
    private readonly store: CopyStore,
    private readonly folder: string,
  ) {}

  static of(store: CopyStore, workspace: string): History {
    return new History(store, `${HISTORY}/${digest(workspace)}`);
  }

  static all(store: CopyStore): History[] {
    return namesIn(join(store.folder, HISTORY)).map((name) => new History(store, `${HISTORY}/${name}`));
  }

  add(revision: Revision): void {
    const parts = [revision.ended, revision.run, revision.id].map((part) => encodeURIComponent(part));
    this.store.write(`${this.folder}/${parts.join("+")}`, revision);
    this.listed = undefined;
  }

  /** Newest first. Each is read only once it is reached. */
  *revisions(wanted: (listed: Listed) => boolean = () => true): Generator<Revision> {
    for (const listed of this.list()) {
      if (!wanted(listed)) continue;
      if (!this.loaded.has(listed.name))
        this.loaded.set(listed.name, this.store.read(listed.name) as Revision | undefined);
      const revision = this.loaded.get(listed.name);
      if (revision) yield revision;
    }
  }

  /** The change that left this very version, in one run or in any. */
  authorOf(path: string, version: Version, run?: string): RevisedFile | undefined {
    for (const revision of this.revisions((listed) => !isUndo(listed) && (run === undefined || listed.run === run))) {
      const change = indexOf(revision).get(path);
      if (change && isSame(change.after, version)) return change;
    }
    return undefined;
  }

  list(): Listed[] {
    return (this.listed ??= namesIn(join(this.store.folder, this.folder))
      .reverse()
      .map((name) => {
        const [ended, run = "", id = ""] = name.split("+").map(decodeURIComponent);
        return { name: `${this.folder}/${name}`, ended: Number(ended), run, id };
      }));
  }
}

const indexes = new WeakMap<Revision, Map<string, RevisedFile>>();

/** A revision's changes, by path. */
export function indexOf(revision: Revision): Map<string, RevisedFile> {
  const index = indexes.get(revision) ?? new Map(revision.changes.map((change) => [change.path, change]));
  indexes.set(revision, index);
  return index;
}
