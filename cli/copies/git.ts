import { spawn } from "node:child_process";
import { dirname } from "node:path";
import { bytesOf } from "./version";

/** Git ran, and would not do it. */
export class GitRefusal extends Error {}

type GitAnswer = { output: Buffer; code: number | null; failure?: Error };
/** `borrowed`: other folders of objects that git may read. */
type GitCall = { input?: Buffer; deadline?: number; borrowed?: string[] };

/** Runs git so that it writes to no index, whatever repository the caller's own variables point at. */
export function tryGit(args: string[], { input, deadline, borrowed = [] }: GitCall = {}): Promise<GitAnswer> {
  const inherited = Object.entries(process.env).filter(([name]) => !/^GIT_(?!CONFIG_|EXEC_PATH$)/.test(name));
  // Past a `.git` that is no repository, git would go on to one further up.
  const ceiling = args[0] === "-C" && { GIT_CEILING_DIRECTORIES: dirname(args[1] ?? "") };
  const env = {
    ...Object.fromEntries(inherited),
    ...ceiling,
    GIT_ALTERNATE_OBJECT_DIRECTORIES: borrowed.map(quoted).join(":"),
    GIT_OPTIONAL_LOCKS: "0",
    GIT_NO_LAZY_FETCH: "1",
  } as never;
  // The agent may have written the repository's settings, and fsmonitor would run a program of its choice.
  const child = spawn("git", ["-c", "core.fsmonitor=false", ...args], { env });
  // The `timeout` of `spawn` would keep this process alive to its end where git never starts.
  const timer = deadline ? setTimeout(() => child.kill(), Math.max(1, deadline - Date.now())) : undefined;
  for (const end of ["error", "close"]) child.on(end, () => clearTimeout(timer));
  const [chunks, complaint]: [Buffer[], Buffer[]] = [[], []];
  child.stdout.on("data", (chunk: Buffer) => chunks.push(chunk));
  child.stderr.on("data", (chunk: Buffer) => complaint.push(chunk));
  child.stdin.on("error", () => undefined).end(input);
  return new Promise((resolve, reject) => {
    child.on("error", (cause) => reject(new Error("git is not installed, or cannot be started", { cause })));
    child.on("close", (code) => {
      const said = /^(?:fatal|error): (.*)/m.exec(String(Buffer.concat(complaint)))?.[1] ?? "it gave no reason";
      const failure = child.killed ? new Error("it took too long") : new GitRefusal(`git failed: ${said}`);
      resolve({ output: Buffer.concat(chunks), code, failure: code === 0 ? undefined : failure });
    });
  });
}

export async function git(args: string[], call?: GitCall): Promise<Buffer> {
  const { output, failure } = await tryGit(args, call);
  if (failure) throw failure;
  return output;
}

/** In git's C style, in which any byte may stand. */
export function quoted(path: string): string {
  const escape = (byte: string): string => `\\${byte.charCodeAt(0).toString(8).padStart(3, "0")}`;
  return `"${bytesOf(path)
    .toString("latin1")
    .replace(/[^ -~]|["\\]/g, escape)}"`;
}

export const joinedBy = (end: string, items: string[]): Buffer => bytesOf(items.map((item) => item + end).join(""));

/** The content of each object, or undefined for one that is not there. `where` are the options that name a store. */
export async function readObjects(where: string[], ids: string[], call?: GitCall): Promise<(Buffer | undefined)[]> {
  if (ids.length === 0) return [];
  const output = await git([...where, "cat-file", "--batch"], { ...call, input: joinedBy("\n", ids) });
  let at = 0;
  return ids.map(() => {
    const start = output.indexOf("\n", at) + 1;
    const size = / blob (\d+)\n$/.exec(output.toString("latin1", at, start))?.[1];
    at = size === undefined ? start : start + Number(size) + 1;
    return size === undefined ? undefined : output.subarray(start, at - 1);
  });
}
