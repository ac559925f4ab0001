import { appendFile, mkdir, readFile } from "node:fs/promises";
import { basename, dirname, resolve } from "node:path";
import { tryGit } from "../copies/git";

/**
 * Has git pass over a file that is about to be saved, and over a draft of it that a crash leaves. It changes nothing
 * that is committed. False where the file lies in no project.
 */
export async function excludeFromGit(path: string): Promise<boolean> {
  const folder = dirname(resolve(path));
  const asked = ["rev-parse", "--show-toplevel", "--git-path", "info/exclude", "--show-prefix"];
  const answer = await tryGit(["-c", "core.quotePath=false", "-C", folder, ...asked]).catch(() => undefined);
  if (!answer || answer.failure) return false;
  const [, list = "", prefix = ""] = String(answer.output).split("\n");
  const file = resolve(folder, list);
  const pattern = `/${prefix}${basename(path)}`.replace(/[\\*?[ ]/g, "\\$&").replace(/[\r\n]/g, "?");
  const lines = `\n${pattern}\n${pattern}.*.part\n`;
  await mkdir(dirname(file), { recursive: true });
  if (!(await readFile(file, "utf8").catch(() => "")).includes(lines)) await appendFile(file, lines);
  return true;
}
