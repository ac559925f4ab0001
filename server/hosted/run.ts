import { hashJson } from "@/lib/base/hash";
import { isWithin } from "@/lib/base/path";
import { namedRuns, type AgentRecord } from "@/lib/schema/records/runs";
import type { Context } from "../context";
import { newId } from "../ids";
import { requireAgent } from "../lookup";
import { foldersOf } from "../settings/upstreams-file";

/**
 * A key has one hosted run, across upstreams, clients and nodes. So reconnecting sheds nothing, and what was read
 * from one upstream is traced in a call to another. Only the host can start it afresh, by changing the workspaces.
 */
export function hostedRun({ store, upstreams }: Context, agent: AgentRecord): Promise<string> {
  const run = newId("run");
  return store.write((tx) => {
    const { id, role, workspace } = requireAgent(tx, agent.id);
    const reachable = [...upstreams.values()].filter((hosted) => hosted.admits(tx, agent));
    const folders = [...new Set(reachable.flatMap(({ settings }) => foldersOf(settings)))].sort();
    // A name that came through the API is stored as a bare hash, so it cannot collide with this one.
    const name = `hosted ${hashJson(folders)}`;
    const earlier = namedRuns.get(tx, `${id}:${name}`);
    if (earlier !== undefined) return earlier;
    const narrows = workspace !== null && folders.some((folder) => isWithin(workspace, folder));
    const [cwd = null, ...roots] = narrows ? [workspace] : folders;
    const opening = { instruction: "", cwd, roots };
    tx.append({ type: "run.opened", run, role, agent: id, via: "hosted", name, blobs: { opening } });
    return run;
  });
}
