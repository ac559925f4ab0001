import { readFileSync, realpathSync, statSync } from "node:fs";
import { join, resolve } from "node:path";
import { repositoryOf } from "@/server/gateway/repository";

// What a checkout says of itself, read without starting git. What cannot be read is not known.

const MAX_BYTES = 256 * 1024;

/** `own` is the folder of this checkout's state, and `shared` that of all its repository's worktrees. */
type Checkout = { root: string; own: string; shared: string };

/** The branch that is checked out around a folder. */
export function branchAt(folder: string): string | undefined {
  const checkout = checkoutAround(folder);
  return checkout && branchIn(checkout);
}

// A repository that keeps its references in tables has the branch `.invalid` here.
const branchIn = ({ own }: Checkout): string | undefined =>
  /^ref: refs\/heads\/([^.\s]\S*)/.exec(textAt(join(own, "HEAD")))?.[1];

/** By folder: its branch, or "" if it has none, where it lies in the same repository as `start`. Elsewhere, null. */
export function branchesAmong(start: string, folders: string[]): Record<string, string | null> {
  const [home, ...found] = [start, start, ...folders].map(checkoutAround);
  const branchOf = (one?: Checkout): string | null =>
    one && one.shared === home?.shared ? (branchIn(one) ?? "") : null;
  return Object.fromEntries([start, ...folders].map((folder, at) => [folder, branchOf(found[at])]));
}

/** The other worktrees of the repository around `start` in which any of these real paths lie. */
export function worktreesAmong(start: string, paths: string[]): string[] {
  const home = checkoutAround(start);
  const found = home ? paths.map(checkoutAround) : [];
  const others = found.flatMap((one) => (one && one.shared === home?.shared && one.root !== home.root ? one.root : []));
  return [...new Set(others)];
}

function checkoutAround(path: string): Checkout | undefined {
  try {
    const root = repositoryOf(path);
    if (root === undefined) return undefined;
    // In a worktree or a submodule, `.git` is a file that says where the rest is.
    const elsewhere = /^gitdir: (.+)/.exec(textAt(join(root, ".git")))?.[1];
    const own = realpathSync.native(resolve(root, elsewhere ?? ".git"));
    const common = textAt(join(own, "commondir")).trim();
    // Any folder can claim to be a worktree. A true one is named by its repository in turn.
    const isNamed = common !== "" && resolve(own, textAt(join(own, "gitdir")).trim()) === join(root, ".git");
    const shared = isNamed ? realpathSync.native(resolve(own, common)) : elsewhere ? root : own;
    return { root, own, shared };
  } catch {
    return undefined;
  }
}

function textAt(path: string): string {
  const stats = statSync(path, { throwIfNoEntry: false });
  return stats?.isFile() && stats.size <= MAX_BYTES ? readFileSync(path, "utf8") : "";
}
