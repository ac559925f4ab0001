import { relative, sep } from "node:path";

/** Which of these real paths git tracks, or holds something under. Undefined if git cannot say. */
export async function trackedAmong(repository: string, paths: string[]): Promise<Set<string> | undefined> {
  const { execFile } = await import("node:child_process");
  const names = paths.map((path) => relative(repository, path).split(sep).join("/"));
  // The agent may have written the repository's settings, and fsmonitor would run a program of its choice.
  const args = ["-c", "core.fsmonitor=false", "--literal-pathspecs", "ls-files", "-z", "--"];
  const listing = await new Promise<string | undefined>((resolve) => {
    const options = { cwd: repository, maxBuffer: 256 * 1024 * 1024, timeout: 5000 };
    execFile("git", [...args, ...names.map((name) => name || ".")], options, (error, stdout) =>
      resolve(error ? undefined : `\0${stdout}`),
    );
  });
  if (listing === undefined) return undefined;
  const isListed = (name = ""): boolean =>
    name === "" ? listing.length > 1 : listing.includes(`\0${name}\0`) || listing.includes(`\0${name}/`);
  return new Set(paths.filter((_, index) => isListed(names[index])));
}
