import { accessSync, appendFileSync, constants, existsSync, mkdirSync, readFileSync } from "node:fs";
import { renameSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { unlessMissing } from "@/server/gateway/links";
import { namesIn } from "./folder";
import { git, joinedBy, quoted, readObjects, tryGit } from "./git";
import { bytesOf } from "./version";

/** What has been written since the last sweep: a line for each copy, with its bytes. */
export const WRITTEN = "written";
export const OBJECTS = "store.git";
export const REPOSITORIES = "repositories";

/**
 * The copies of one user: a bare git repository for contents, and JSON files that say what they are.
 * Whatever is here appeared whole, by a rename, so a process that is killed leaves nothing half true.
 */
export class CopyStore {
  private readonly where: string[];

  constructor(readonly folder: string) {
    this.where = ["--git-dir", join(folder, OBJECTS)];
  }

  /** Copies each file in turn, and reports its id. One that has gone or cannot be read has none. */
  async put(
    files: { path: string; size: number }[],
    deadline: number,
    onId: (path: string, id: string) => void,
  ): Promise<void> {
    await this.create();
    if (files.length === 0) return;
    this.noteWritten(files.reduce((sum, { size }) => sum + size, 0));
    for (let rest = files.map(({ path }) => path); rest.length > 0;) {
      const args = [...this.where, "hash-object", "-w", "--no-filters", "--stdin-paths"];
      const { output, failure } = await tryGit(args, { input: joinedBy("\n", rest.map(quoted)), deadline });
      const ids = String(output).split("\n").slice(0, -1);
      ids.forEach((id, at) => onId(rest[at] ?? "", id));
      if (failure && isReadable(rest[ids.length])) throw failure;
      rest = rest.slice(ids.length + 1);
    }
  }

  noteWritten(bytes: number): void {
    appendFileSync(join(this.folder, WRITTEN), `${bytes}\n`);
  }

  get(ids: string[], deadline?: number, borrowed?: string[]): Promise<(Buffer | undefined)[]> {
    return readObjects(this.where, ids, { deadline, borrowed });
  }

  /** The folders of objects that are kept of people's repositories. */
  kept(): string[] {
    const folder = join(this.folder, REPOSITORIES);
    return namesIn(folder)
      .map((name) => join(folder, name, "objects"))
      .filter((one) => existsSync(one));
  }

  /** `name` is a path below the store's folder. */
  read(name: string): unknown {
    const text = unlessMissing(() => readFileSync(join(this.folder, name), "utf8"));
    // A power cut can leave a renamed file empty.
    return text ? JSON.parse(text) : undefined;
  }

  /** Returns the length of what it wrote. */
  write(name: string, value: unknown): number {
    const [draft, path, text] = [this.draft(), join(this.folder, name), JSON.stringify(value)];
    writeFileSync(draft, text, { mode: 0o600 });
    mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
    renameSync(draft, path);
    return text.length;
  }

  remove(name: string): void {
    rmSync(join(this.folder, name), { force: true, recursive: true });
  }

  /** A path that is free. */
  draft(): string {
    mkdirSync(join(this.folder, "drafts"), { recursive: true, mode: 0o700 });
    return join(this.folder, "drafts", `${process.pid}-${process.hrtime.bigint()}`);
  }

  private async create(): Promise<void> {
    const objects = join(this.folder, OBJECTS);
    if (existsSync(objects)) return;
    const draft = this.draft();
    // Should this folder lie in a repository, its files stay out of that one's commits.
    writeFileSync(join(this.folder, ".gitignore"), "*\n");
    await git(["init", "--quiet", "--bare", "--template=", "--shared=0600", draft]);
    try {
      renameSync(draft, objects);
    } catch (error) {
      if (!existsSync(objects)) throw error;
    }
  }
}

function isReadable(path: string | undefined): boolean {
  try {
    if (path !== undefined) accessSync(bytesOf(path), constants.R_OK);
    return true;
  } catch {
    return false;
  }
}
