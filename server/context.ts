import type { Tool } from "@modelcontextprotocol/server";
import type { StateReader } from "@/lib/base/state";
import type { SignInAnswer, SignInView } from "@/lib/client/routes/upstreams";
import type { AgentRecord } from "@/lib/schema/records/runs";
import type { Database } from "./database/database";
import type { Feed } from "./gateway/feeds";
import type { Gate } from "./gateway/gate";
import type { Upstream } from "./gateway/upstream";
import type { UpstreamSettings } from "./settings/upstreams-file";
import type { Api } from "./http/exchange";
import type { Identity } from "./identity/identity";
import type { Checkpoints } from "./ithz/checkpoints";
import type { Store } from "./ithz/store";
import type { Traffic } from "./limits/traffic";
import type { Reader } from "./reader/reader";
import type { RiskyCalls } from "./risky-calls";
import type { Settings } from "./settings/settings";
import type { ShippedPacks } from "./shipped-packs";

/** One running node, as every part of the server sees it. */
export type Context = {
  database: Database;
  store: Store;
  identity: Identity;
  checkpoints: Checkpoints;
  court: Hearings;
  traffic: Traffic;
  reader: Reader;
  /** With no trailing slash. */
  publicUrl: string;
  /** The public half of the setup code, until the first owner has enrolled. */
  setupKey: string | null;
  settings: Settings;
  shipped: ShippedPacks;
  risky: RiskyCalls;
  /** The upstreams of the hosted gateway, by name. */
  upstreams: ReadonlyMap<string, HostedUpstream>;
  now: () => string;
  /** Fires at shutdown, which ends long polls and streams. */
  closing: AbortSignal;
};

/** One upstream of the hosted gateway. Declared here, since it works through the context that holds it. */
export type HostedUpstream = {
  settings: UpstreamSettings;
  upstream: Upstream;
  /** Only for one that takes OAuth. */
  signIn?: UpstreamSignIn;
  /** The notice streams that clients of the 2025 protocol have open on this node. */
  feedsHere: Map<string, Feed>;
  admits(state: StateReader, agent: AgentRecord): boolean;
  toolsFor(context: Context, agent: AgentRecord): Promise<Tool[]>;
  gateFor(context: Context, api: Api, agent: AgentRecord): Gate;
};

type Signer = { id: string; name: string };

export type UpstreamSignIn = {
  view(): Promise<SignInView>;
  /** The address at which the person signs in. */
  begin(person: Signer): Promise<string>;
  finish(person: Signer, answer: SignInAnswer): Promise<void>;
  signOut(person: Signer): Promise<void>;
};

/** What the rest of the server asks of the court. */
export type Hearings = {
  summon(id: string): Promise<void>;
  callDocket(): Promise<void>;
  requestSecondOpinion(id: string, by: string): Promise<void>;
  idle(): Promise<void>;
};
