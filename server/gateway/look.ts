import type { Action, Facts } from "@/lib/schema/action";
import { gatherFacts, type MayRead } from "./facts";
import { pinPaths, type PathArgument } from "./paths";
import type { Workspace } from "./workspace";

/**
 * The action as it is judged and sent, with the facts of this moment.
 * `justSeen` are the facts of its proposal, given only if the call has not waited since.
 */
export type Look = (
  action: Action,
  pathArguments: PathArgument[],
  justSeen?: Facts,
) => Promise<Action & { facts: Facts }>;

/** For an upstream that works on this machine's files. */
export function lookIn({ cwd, roots }: Workspace, mayRead?: MayRead): Look {
  return async (action, pathArguments) => {
    const { args, paths } = pinPaths(action.args, pathArguments, cwd);
    return { tool: action.tool, args, facts: await gatherFacts(paths, [cwd, ...roots], mayRead) };
  };
}
