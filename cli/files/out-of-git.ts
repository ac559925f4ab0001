import { appendFile, mkdir, readFile, writeFile } from "node:fs/promises";
import { basename, dirname, resolve } from "node:path";
import { tryGit } from "../copies/git";

/** The repository's own list of what git passes over, and the lines in it that stand for this file. */
async function exclusionOf(path: string): Promise<{ file: string; text: string; lines: string } | undefined> {
  const folder = dirname(resolve(path));
  const asked = ["rev-parse", "--show-toplevel", "--git-path", "info/exclude", "--show-prefix"];
  const answer = await tryGit(["-c", "core.quotePath=false", "-C", folder, ...asked]).catch(() => undefined);
  if (!answer || answer.failure) return undefined;
  const [, list = "", prefix = ""] = String(answer.output).split("\n");
  const file = resolve(folder, list);
  const pattern = `/${prefix}${basename(path)}`.replace(/[\\*?[ ]/g, "\\$&").replace(/[\r\n]/g, "?");
  return { file, text: await readFile(file, "utf8").catch(() => ""), lines: `\n${pattern}\n${pattern}.*.part\n` };
}

/**
 * Has git pass over a file that is about to be saved, and over a draft of it that a crash leaves. It changes nothing
 * that is committed. False where the file lies in no project.
 */
export async function excludeFromGit(path: string): Promise<boolean> {
  const exclusion = await exclusionOf(path);
  if (!exclusion) return false;
  const { file, text, lines } = exclusion;
  await mkdir(dirname(file), { recursive: true });
  if (!text.includes(lines)) await appendFile(file, lines);
  return true;
}

/** Takes back `excludeFromGit`. */
export async function includeInGit(path: string): Promise<void> {
  const { file, text = "", lines = "" } = (await exclusionOf(path)) ?? {};
  if (file && text.includes(lines)) await writeFile(file, text.replace(lines, ""));
}

/** Whether `git add --all` would take a change to this file. */
export async function wouldBeAdded(path: string): Promise<boolean> {
  const asked = ["ls-files", "--cached", "--others", "--exclude-standard", "--", basename(path)];
  const answer = await tryGit(["--literal-pathspecs", "-C", dirname(path), ...asked]).catch(() => undefined);
  return answer !== undefined && !answer.failure && answer.output.length > 0;
}
