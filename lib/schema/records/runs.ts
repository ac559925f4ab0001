import type { JsonObject } from "@/lib/base/json";
import { Table } from "@/lib/base/state";
import type { Facts, Via } from "../action";
import type { Flag } from "../origin";

export type RunRecord = {
  id: string;
  role: string;
  agent: string;
  via: Via;
  untrusted: boolean;
  cwd: string | null;
  roots: string[];
  time: string;
  /** Some of its blobs were erased, which ended it. */
  erased?: true;
};
export const runs = new Table<RunRecord>("run");
/** A project goes by the name of its folder, which is the same on each developer's machine. */
export const projectOf = (cwd: string | null): string | null => cwd?.split("/").findLast(Boolean) ?? null;
/** The hash of each run's latest entry. */
export const runHeads = new Table<string>("run-head");
/** Run ids by `agent:name`. */
export const namedRuns = new Table<string>("named-run");
/** By run: steering that did not halt it, and that its next case reports. */
export const flags = new Table<Flag & { seq: number }>("flag");
/** Passages, by hash, that no longer halt the runs of a role, or of one agent key. */
export const clearedFor = (roleOrAgent: string): Table<true> => new Table(`cleared:${roleOrAgent}`);

export type AgentRecord = {
  id: string;
  hash: string;
  role: string;
  label: string;
  /** The person who answers for it. */
  owner: string;
  /** It is not its owner's own agent: it belongs to no team, and its owner clears its holds like any other's. */
  shared: boolean;
  /** The motion that made it. The demo's has none. */
  motion: string | null;
  untrusted: boolean;
  /** When set, the workspace of every run of this key. */
  workspace: string | null;
  /** The run whose opening fixed the workspace, where the key was given none. */
  fixedBy?: string;
  demo: boolean;
  time: string;
  revoked: boolean;
  /** Never stored. The caller is the hosted gateway, acting for this key. */
  hosted?: true;
};
/** A gateway sees calls and results, and never what the operator said. */
export const hearsNoOperator = ({ via }: RunRecord): boolean => via === "gateway" || via === "hosted";

/** The one role whose keys the server lends without a signature. */
export const DEMO_ROLE = "filesystem";
export const agents = new Table<AgentRecord>("agent");

/** The entry in which each request to the hosted gateway was cancelled, by `run:request`. */
export const cancellations = new Table<number>("cancelled");
/** Every definition of a tool that an upstream has offered, by hash. */
export const definitions = new Table<JsonObject>("definition");
/** The upstreams that have given their first list. */
export const listedUpstreams = new Table<true>("listed");
/** The hash of each tool's accepted definition. */
export const pinsOf = (upstream: string): Table<string> => new Table(`pins:${upstream}`);
/** The name of an upstream behind one key's stdio gateway. No hosted upstream has a slash in its name. */
export const ownUpstream = (agent: string, name: string): string => `${agent}/${name}`;
/** Whether a call answers to pins: every hosted one, and one that names an upstream of its own key. */
export const answersToPins = ({ via, agent }: RunRecord, { upstream }: Facts): boolean =>
  via === "hosted" || upstream?.name.startsWith(ownUpstream(agent, "")) === true;
/** An untrusted key could claim that any file is new. Naming its upstream can only add a hold. */
export const believedFacts = ({ untrusted }: AgentRecord, facts?: Facts): Facts | undefined =>
  untrusted ? facts?.upstream && { upstream: facts.upstream } : facts;
