import { isAbsolute, sep } from "node:path";
import type { Facts, FileFact } from "@/lib/schema/action";
import { MAX_BODY_BYTES } from "@/lib/base/limits";
import { gatherFacts, type PathUse } from "@/server/gateway/facts";
import { followLinks } from "@/server/gateway/links";
import { expandHome } from "@/server/gateway/workspace";

/** These lead somewhere else in every process, so what the hook sees there says nothing of the tool. */
const PER_PROCESS = /^\/(dev\/(null|tty|std(in|out|err)|fd\/\d+)$|proc\/(self|thread-self)\/)/;
const TEXT_BUDGET = MAX_BODY_BYTES / 2;

/** What is at each path now, keyed by its spelling. The client runs the tool, so no argument can be rewritten. */
export async function localFacts(uses: PathUse[], cwd: string, workspace: string[]): Promise<Facts> {
  const real = new Map<string, string>();
  for (const { path } of uses) {
    const spelled = expandHome(path);
    if (real.has(path) || PER_PROCESS.test(spelled)) continue;
    // Not `resolve`, which would fold a `..` before the links ahead of it are followed.
    const target = targetOf(isAbsolute(spelled) ? spelled : cwd + sep + spelled);
    if (target !== undefined) real.set(path, target);
  }
  const found = uses.flatMap(({ path, changes }) => (real.has(path) ? [{ path: real.get(path) ?? "", changes }] : []));
  const { files, ...rest } = await gatherFacts(found, workspace);
  if (!files) return {};

  let budget = TEXT_BUDGET;
  const entries = [...real].map(([spelling, path]): [string, FileFact] => {
    const { text, ...fact } = files[path] ?? { exists: false };
    budget -= text === undefined ? 0 : Buffer.byteLength(JSON.stringify(text));
    return [spelling, { ...fact, ...(path !== spelling && { realPath: path }), ...(budget >= 0 && { text }) }];
  });
  return { ...rest, files: Object.fromEntries(entries) };
}

/** The tool runs as the same user, so it cannot reach a path that this cannot. */
function targetOf(path: string): string | undefined {
  try {
    return followLinks(path);
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    if (code !== "EACCES" && code !== "ENAMETOOLONG" && code !== "ELOOP") throw error;
    return undefined;
  }
}
