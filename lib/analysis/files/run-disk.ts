import type { Guarded } from "@/lib/base/guarded";
import { own } from "@/lib/base/json";
import { foldersAbove, isWithin } from "@/lib/base/path";
import { mayHoldSecrets } from "@/lib/base/secret-paths";
import { Overlay } from "@/lib/base/state";
import type { FileFact } from "@/lib/schema/action";
import type { FileChange } from "@/lib/schema/change";
import { LABEL, type Carried, type EffectKind } from "@/lib/schema/effect";
import { declaredBy, downloadsOf, madeBy, marksOf, pickedUp, textsBy, type Marks } from "@/lib/schema/records/memory";
import type { Predicted } from "../effects/predicted";
import type { Disk, FileStep, PathState } from "../shell/disk";
import { isKnown } from "../shell/value";
import { locate, type Located, type CallContext } from "./locate";
import { isPresumedNew } from "./novelty";
import { CACHES, GIT_LOCKS, isNamedAsFile, OUTPUTS, PUBLISHED, STARTS_EMPTY, isWatched } from "./path-kinds";
import { pendingIn } from "./pending";
import { settingsAfter } from "./settings";
import { stakeOf, type Stake, type Taking } from "./stakes";
import { isInOwnFolder, recordFiles, throughLinks } from "@/lib/policy/run-files";

const MAX_CHANGES = 1000;

/** The files as one command sees them: the run's state, the local facts, and the command's own earlier steps. */
export class RunDisk implements Disk {
  readonly changes: FileChange[] = [];
  readonly effects: Predicted[] = [];
  readonly root?: string;
  readonly guarded?: readonly Guarded[];
  private readonly state: Overlay;
  /** Local facts describe the moment before the command, so they no longer hold for these. */
  private readonly changed = new Set<string>();
  /** Where the command has moved things, each with the fact of its source. */
  private readonly arrived = new Map<string, FileFact | undefined>();

  /** `remade`: in a replay, the paths that the command deletes only to make them again. */
  constructor(
    private readonly context: CallContext,
    private readonly remade: ReadonlySet<string> = new Set(),
  ) {
    this.state = new Overlay(context.state);
    this.root = context.run.cwd ?? undefined;
    this.guarded = context.facts.guarded;
  }

  look(spelling: string): PathState {
    const { path, own, folder, place } = this.locate(spelling);
    const { state } = this;
    const { id } = this.context.run;
    const marks = marksOf(id).get(state, path);
    const isDownload = (place: string): boolean => downloadsOf(id).get(state, place) === true;
    return {
      path,
      outside: place === "outside",
      scratch: place === "scratch",
      exists: this.fact(spelling)?.exists,
      folder: folder ?? marks?.folder ?? (this.fact(spelling)?.type === "file" ? false : undefined),
      own,
      secret: marks?.secret === true || mayHoldSecrets(path),
      remote: isDownload(path) || (!marks?.read && foldersAbove(path).some(isDownload)),
    };
  }

  written(spelling: string): string | undefined {
    const text = textsBy(this.context.run.id).get(this.state, this.locate(spelling).path);
    return text === undefined ? undefined : (this.fact(spelling)?.text ?? text);
  }

  pickedUp(): string[] {
    return pickedUp.get(this.state, this.context.run.id) ?? [];
  }

  declared(spelling: string): string[] {
    return declaredBy(this.context.run.id).get(this.state, this.locate(spelling).path) ?? [];
  }

  apply(step: FileStep): void {
    const { op, path, other = "", itself } = step;
    const { before, ...file } = this.locate(path, itself);
    if (step.tracks)
      return this.record({
        ...file,
        op,
        remote: undefined,
        ignored: undefined,
        tracks: true,
        added: this.written(path),
      });
    if (op === "read")
      return this.record({ ...file, op, remote: step.shown ? file.remote : undefined, seen: step.seen || undefined });
    if (op === "run") return this.record({ ...file, op, remote: this.look(path).remote || undefined });
    const link = op === "delete" && itself ? this.fact(path)?.link : undefined;
    // A link holds no work, and where it leads stays as it is.
    if (link?.copied) {
      const facts = { ...this.context.facts, files: {} };
      const lies = locate(link.at, true, { ...this.context, state: this.state, facts, follows: false });
      this.changed.add(path);
      return this.record({ ...lies, op, existed: true, undo: "copy" });
    }
    if (op === "delete") {
      const own = file.own || this.isExpendable(path, file);
      const isFile = !(this.look(path).folder ?? step.folder ?? !isNamedAsFile(file.path));
      const stake: Stake = !isFile
        ? {}
        : step.committed
          ? { undo: "git" }
          : this.stake(path, { ...file, own }, "discard");
      return this.record({ ...file, ...stake, op, before, own, folder: this.look(path).folder || undefined });
    }
    if (step.worktree && this.isFree(path, file)) {
      // Git would have made the folders above it anyway.
      for (const change of this.changes)
        if (change.op === "mkdir" && change.place === "outside" && isWithin(file.path, change.path))
          change.place = "scratch";
      return this.record({ ...file, op, place: "workspace", folder: true, worktree: true, existed: null });
    }
    if (op === "move") this.move(path, other, file, before);
    else this.put(step);
  }

  /** Git refuses a folder that holds anything, and the commands after it may run all the same. */
  private isFree(spelling: string, { path }: Located): boolean {
    const { facts, run } = this.context;
    // A gateway and an untrusted key were given their folders on purpose, and get no others.
    if (run.untrusted || run.via === "gateway" || run.via === "hosted" || isWithin(run.cwd ?? path, path)) return false;
    if (isWatched(path, run.cwd, facts.home)) return false;
    const fact = this.fact(spelling);
    return fact ? !fact.exists : facts.copies?.presumed !== undefined;
  }

  private move(path: string, other: string, file: Located, before: string | undefined): void {
    const target = this.locate(other, true);
    if (!file.own && file.place === "workspace" && target.place === "scratch")
      this.add(
        "move file to scratch space",
        "destroy",
        file,
        `This moves ${file.path}, which the run did not make, into scratch space.`,
      );
    const { folder, secret, remote } = this.look(path);
    const { link, seen } = this.marks(file.path) ?? {};
    const own = target.own || this.isNew(other, target.path);
    const stake = this.stake(other, { ...target, own }, "replace");
    this.arrived.set(other, this.origin(path));
    const carried = { folder: folder || undefined, secret: secret || undefined, remote: remote || undefined, link };
    this.record(
      { ...file, op: "move", to: target.path },
      {
        ...target,
        ...carried,
        ...stake,
        op: "write",
        own,
        seen,
        from: file.path,
        after: before,
        added: this.written(path),
      },
    );
  }

  /** Whether nothing is lost with a path that the run is not known to have made. */
  private isExpendable(spelling: string, { path, place }: Located): boolean {
    const fact = this.fact(spelling);
    if (fact?.tracked) return false;
    if (!fact && this.marks(path)?.gone) return true;
    // A clean start under a name that the run has never met: a hook would have found nothing there.
    if (!fact && place === "scratch" && this.remade.has(spelling)) return this.isNew(spelling, path);
    if (place !== "workspace") return false;
    if (CACHES.test(path) || GIT_LOCKS.test(path)) return true;
    const output = [path, ...foldersAbove(path)].find((one) => !isWithin(this.root ?? "/", one) && OUTPUTS.test(one));
    if (output === undefined) return false;
    if (fact) return fact.tracked === false && (output === path || fact.holds === undefined);
    // Once a program has run, a transcript shows it to be source only if the run has worked on something in it.
    return this.context.facts.copies?.presumed === "after-programs" && !this.marks(output)?.assumed;
  }

  private stake(spelling: string, file: Located, how: Taking): Stake {
    // Nothing is known of what a pattern matches, of what was moved into scratch space, or of a moved folder's files.
    const isHidden =
      (/[*?[]/.test(file.path) && !this.origin(spelling)) ||
      (file.place === "scratch" && this.marks(file.path)?.moved) ||
      foldersAbove(spelling).some((folder) => this.arrived.has(folder));
    if (isHidden) return how === "discard" && !file.own ? { undo: "unknown" } : {};
    const { facts } = this.context;
    const hasRun = facts.copies?.presumed && this.changes.some(({ op }) => op === "run");
    const context = { ...this.context, state: this.state, follows: true };
    if (hasRun) context.facts = { ...facts, copies: { presumed: "after-programs" } };
    return stakeOf(file, this.origin(spelling), how, context);
  }

  /** The fact for what a path now holds, wherever that lay before the command. */
  private origin(spelling: string): FileFact | undefined {
    return this.arrived.has(spelling) ? this.arrived.get(spelling) : own(this.context.facts.files, spelling);
  }

  private marks(path: string): Marks | undefined {
    return marksOf(this.context.run.id).get(this.state, path);
  }

  private put({ op, path, other, content, link, folder, itself, discards, edits }: FileStep): void {
    const file = this.locate(path, itself);
    // An edit makes a file only where it appends or touches, and those say that the path is no folder.
    const mayBeNew = op === "write" || (!discards && (op === "mkdir" || folder === false) && this.mayGuess(path, file));
    const isNew = mayBeNew && this.isNew(path, file.path, op === "write" && content?.text.trim() !== "");
    for (const above of isNew ? foldersAbove(file.path).reverse() : []) {
      if (op === "mkdir" && !this.locate(above).own && this.isNew(above, above))
        this.record({ ...this.locate(above), op, own: true, folder: true });
    }
    const text = other === undefined ? (content?.remote ? undefined : content?.text) : this.written(other);
    const isWhole = op === "write" && text !== undefined && isKnown({ text });
    // To write nothing is pointless for most new files, so there a guess that it is new does not do.
    const isHarmless = isNew && (file.existed === false || STARTS_EMPTY.test(file.path));
    const empties = isWhole && text.trim() === "" && !isHarmless && file.place === "workspace";
    const isRewrite = op === "edit" && folder === undefined && content?.text !== "";
    const how = discards || empties ? "discard" : op === "write" ? "replace" : isRewrite ? "rewrite" : undefined;
    const stake = how && this.stake(path, { ...file, own: file.own || (isNew && !empties) }, how);
    const inProject = file.path.slice(this.root?.length);
    if (
      (content?.secret === "file" || (content?.revealing && !file.ignored)) &&
      file.place === "workspace" &&
      (!mayHoldSecrets(file.path) || PUBLISHED.test(inProject))
    )
      this.add(
        "copy secret into file",
        "expose",
        file,
        `This puts ${content.secret === "file" ? "what was read from a file of secrets" : "a variable that may hold a credential"} into ${file.path}.`,
      );
    if (content?.machine && file.place === "workspace") {
      const says = `This may put this machine's name or address into ${file.path}.`;
      this.add("write machine detail", "write", file, says, [{ what: "machine-detail", doubtful: true, says }]);
    }
    const change: FileChange = {
      ...file,
      ...stake,
      op,
      own: file.own || isNew,
      folder: (other === undefined ? folder : this.look(other).folder) || undefined,
      remote: content?.remote || (op === "edit" && file.remote) || undefined,
      secret: content?.secret ? true : undefined,
      link,
      after: isWhole ? text : undefined,
      added: isWhole ? undefined : text,
    };
    this.record({ ...change, settings: edits && settingsAfter(change, this.context.run, edits) });
  }

  /** `mkdir -p`, `touch` and `>>` work alike on what is already there. A wrong guess is harmless only with a copy. */
  private mayGuess(spelling: string, { path, place }: Located): boolean {
    const { facts, run } = this.context;
    const isSure = this.fact(spelling) !== undefined || isInOwnFolder(this.state, run.id, path);
    return isSure || place === "scratch" || facts.copies?.presumed !== undefined;
  }

  /** What a change to a file of the project amounts to, beyond the change itself. */
  private add(operation: string, kind: EffectKind, { path }: Located, says: string, carries?: Carried[]): void {
    const on = [{ label: LABEL.file, kind: "path", key: path } as const];
    this.effects.push({
      operation,
      kind,
      on,
      reach: "project",
      undo: kind === "write" ? "unknown" : "no",
      says,
      carries,
    });
  }

  private fact(path: string): FileFact | undefined {
    const isStale = this.changed.has(path) || foldersAbove(path).some((folder) => this.arrived.has(folder));
    return isStale ? undefined : own(this.context.facts.files, path);
  }

  private isNew(spelling: string, path: string, replaces = false): boolean {
    const fact = this.fact(spelling);
    return fact ? !fact.exists : !/[*?[]/.test(path) && isPresumedNew(this.state, this.context.run, path, replaces);
  }

  private locate(spelling: string, itself = false): Located {
    const { state } = this;
    const { run, facts } = this.context;
    const path = throughLinks(state, run.id, spelling, itself);
    const given = own(facts.files, spelling);
    const isLink = itself && marksOf(run.id).get(state, path)?.link !== undefined;
    // Where a path leads still holds after the command has changed what is there.
    const files = given && !isLink && path === spelling ? { [path]: given } : {};
    const file = locate(path, true, { ...this.context, state, facts: { ...facts, files }, follows: false });
    const fact = this.fact(spelling);
    const made = madeBy(run.id).get(state, file.path);
    // What a program wrote has no known hash, so there only git can show that it is not the run's.
    const isUnhashed = made ? made.sha256 === null : isInOwnFolder(state, run.id, file.path);
    // Copies show what a program made or moved in the workspace. They do not watch scratch space.
    const isDisowned = fact?.holds !== undefined && file.place === "workspace";
    const isOwn = fact ? file.own || (isUnhashed && !fact.tracked && !isDisowned) : made !== undefined || isUnhashed;
    return { ...file, own: isOwn, before: fact?.text, existed: fact?.exists ?? null };
  }

  private record(...given: FileChange[]): void {
    const changes = given.map((change): FileChange => ({
      ...change,
      followed: true,
      ...pendingIn(change),
      settings: change.settings ?? settingsAfter(change, this.context.run),
    }));
    if (this.changes.push(...changes) > MAX_CHANGES) throw new Error(`it touches more than ${MAX_CHANGES} paths`);
    // The agent sees what a command prints only once all of it has run.
    const lasting = changes.filter(({ op, remote }) => op !== "read" || !remote);
    recordFiles(this.state, this.context.run.id, lasting);
    for (const { op, path } of changes) if (op !== "read" && op !== "run") this.changed.add(path);
  }
}
