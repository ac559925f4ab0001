import { Refusal } from "@/lib/base/errors";
import { readAgentFile } from "../agents/agent-file";
import {
  approveAll,
  GRANTS_FILE,
  narrowApprovals,
  readApprovals,
  unapproved,
  wasInitialised,
  writeApprovals,
  type Approvals,
} from "./approvals";
import { blocksOf, lackedFence, NEW_REFERENCE, newOrchestrator, surfaceFences } from "./expected-blocks";
import { FenceError, findFences, type Blocks, type FenceName } from "./fences";
import type { Project, Surface } from "./project";

type InitPlan = {
  /** `opening` is what a file starts with if it has to be made. */
  files: { path: string; opening: string; blocks: Blocks }[];
  grants: string;
  /** Widenings against the record. They are in `grants` only when approved. */
  widened: { file: string; tools: string[] }[];
};

/** What `init` is to write. The first run approves the grants as they are; a later one only when told to. */
export function planInit(project: Project, approve: boolean): InitPlan {
  const { texts, surfaces, unreadable } = project;
  if (unreadable.length > 0) throw new Refusal("bad_request", unreadable.map(({ message }) => message).join("\n"));

  const wanted = new Map<string, { opening: string; names: FenceName[] }>();
  for (const agent of project.agents) {
    const lacked = lackedFence(agent);
    wanted.set(agent.file, { opening: "", names: lacked ? [lacked] : [] });
  }
  for (const surface of surfaces)
    wanted.set(surface.path, { opening: openingOf(surface), names: surfaceFences(surface) });
  const files = [...wanted]
    .map(([path, { opening, names }]) => ({
      path,
      opening,
      blocks: blocksOf(project, [...names, ...fencesIn(project, path)]),
    }))
    .filter(({ blocks }) => Object.keys(blocks).length > 0);

  const made = surfaces
    .filter(({ kind, path }) => kind === "orchestrator" && !texts.has(path))
    .map((surface) => readAgentFile(surface.path, openingOf(surface)));
  const { agents } = project;
  const before = wasInitialised(project) ? recorded(project, approve) : approveAll(agents);
  const after = approve ? approveAll(agents) : narrowApprovals(agents, before);
  const widened = agents.map((agent) => ({ file: agent.file, tools: unapproved(agent, before) }));
  return {
    files,
    grants: writeApprovals(new Map([...after, ...approveAll(made)])),
    widened: widened.filter(({ tools }) => tools.length > 0),
  };
}

function openingOf({ kind, client }: Surface): string {
  return { memory: "", orchestrator: newOrchestrator(client), reference: NEW_REFERENCE }[kind];
}

function fencesIn({ texts }: Project, path: string): Iterable<FenceName> {
  try {
    return findFences(texts.get(path) ?? "").keys();
  } catch (error) {
    throw error instanceof FenceError ? new Refusal("bad_request", `${path}:${error.line}: ${error.message}`) : error;
  }
}

function recorded({ texts }: Project, approve: boolean): Approvals {
  try {
    return readApprovals(texts.get(GRANTS_FILE));
  } catch (error) {
    if (approve) return new Map();
    throw error;
  }
}
