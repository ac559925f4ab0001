import { resolve } from "node:path";
import type { Tool } from "@modelcontextprotocol/server";
import { ownerOf } from "@/lib/authority/routing";
import type { StateReader } from "@/lib/base/state";
import { messageOf } from "@/lib/base/errors";
import { isWithin } from "@/lib/base/path";
import { MemoryBacklog, type Backlog } from "@/lib/client/agent-run";
import type { ClientOptions } from "@/lib/client/client";
import { SIGN_IN_PATH } from "@/lib/client/routes/upstreams";
import { constitutionInForce, grants } from "@/lib/policy/constitution";
import { misspeltArguments, namedArguments } from "@/lib/policy/misspellings";
import { findDescription } from "@/lib/policy/tool-names";
import { pinsOf, type AgentRecord } from "@/lib/schema/records/runs";
import type { Context, HostedUpstream } from "../context";
import { recordOffer, shownTools } from "../core/pins";
import { hideQuery } from "../database-errors";
import { Agent } from "../gateway/agent";
import { usesOf } from "../gateway/facts";
import type { Feed } from "../gateway/feeds";
import { Gate } from "../gateway/gate";
import { guardedNear, readsOf } from "../gateway/guarded";
import { lookIn, type Look } from "../gateway/look";
import { withDefinition, type Offer } from "../gateway/pins";
import { Turns } from "../gateway/turns";
import { Upstream, upstreamWordsIn, type Source } from "../gateway/upstream";
import type { Api } from "../http/exchange";
import { fetchApi } from "../http/web-mount";
import { logError } from "../log";
import { hostedRun } from "./run";
import { Sealed, type Keeper } from "./sealed";
import { SignIn } from "./sign-in";
import { sourceOf } from "./source";
import { foldersOf, type UpstreamSettings } from "../settings/upstreams-file";

/** One upstream of the hosted gateway. It is started by the first request, and shared by every key. */
export class Hosted implements HostedUpstream {
  readonly upstream: Upstream;
  readonly signIn?: SignIn;
  readonly feedsHere = new Map<string, Feed>();
  private readonly source: Required<Source>;
  private readonly turns = new Turns();
  private readonly gates = new Map<string, Gate>();
  private readonly warned = new Set<string>();

  /** `backlogs` are by key, and shared by all upstreams, as a key's run is. */
  constructor(
    readonly settings: UpstreamSettings,
    private readonly backlogs: Map<string, Backlog>,
    node: Keeper & Pick<Context, "publicUrl">,
  ) {
    const { name, reach } = settings;
    if ("url" in reach && reach.oauth) {
      const site = { ...reach, oauth: reach.oauth, callback: node.publicUrl + SIGN_IN_PATH };
      this.signIn = new SignIn(name, site, new Sealed(node), node.now);
    }
    this.source = sourceOf(settings, this.signIn);
    this.upstream = new Upstream(this.source);
  }

  /** An upstream acts with the company's credentials, so a member's key reaches it only by a role that it names. */
  admits(state: StateReader, { id, role }: AgentRecord): boolean {
    return this.settings.roles?.includes(role) ?? ownerOf(state, id)?.kind !== "member";
  }

  /** Clients drop a server whose list fails, so while the upstream is down its pinned tools stand in. */
  async toolsFor(context: Context, agent: AgentRecord): Promise<Tool[]> {
    const { name } = this.settings;
    const offer = await this.offer(context).catch(async (error: unknown) => {
      if ((await context.store.read((state) => pinsOf(name).keys(state))).length === 0) throw error;
    });
    const { role, tools } = await context.store.read((state) => {
      const role = constitutionInForce(state).roles.get(agent.role);
      const names = offer ? [...offer.keys()] : pinsOf(name).keys(state);
      return { role, tools: shownTools(state, name, role ? names.filter((tool) => grants(role, tool, name)) : []) };
    });
    for (const { name: tool, inputSchema } of tools) {
      const described = role && findDescription(role.described, tool, name);
      for (const warning of misspeltArguments(tool, described ? namedArguments(described) : [], inputSchema)) {
        if (!this.warned.has(warning)) logError(`upstream ${name}`, warning);
        this.warned.add(warning);
      }
    }
    return tools;
  }

  /** The gate calls the API as any gateway does, within this process. */
  gateFor(context: Context, api: Api, agent: AgentRecord): Gate {
    const known = this.gates.get(agent.id);
    if (known) return known;
    const server: ClientOptions = {
      url: context.publicUrl,
      fetch: (url, init) => fetchApi((request) => api({ ...request, hostedFor: agent }), new Request(url, init)),
    };
    const backlog = this.backlogs.get(agent.id) ?? new MemoryBacklog();
    this.backlogs.set(agent.id, backlog);
    const warn = (text: string): void => logError(`upstream ${this.settings.name}`, text);
    const caller = new Agent(server, () => hostedRun(context, agent).catch(hideQuery), backlog, warn);
    const gate = new Gate(caller, this.upstream, this.look(context), this.settings.wait * 1000, this.turns);
    this.gates.set(agent.id, gate);
    return gate;
  }

  async close(): Promise<void> {
    const sent = await Promise.all([...this.gates.values()].map((gate) => gate.finished()));
    if (sent.includes(false))
      logError(`upstream ${this.settings.name}`, "A receipt is lost: the server did not take it.");
    await this.upstream.close();
  }

  private look(context: Context): Look {
    const { name, workspace, reach } = this.settings;
    // The server can read its own secrets, and a fact would copy them into the ledger.
    const mayRead = (path: string): boolean => foldersOf(this.settings).some((folder) => isWithin(path, folder));
    const local = workspace && lookIn(workspace, mayRead);
    const look: Look = async (action, pathArguments) => {
      const seen = local ? await local(action, pathArguments) : { ...action, facts: {} };
      // A command runs as the server's user. No folder is searched, since every caller would wait for that.
      const reads = readsOf(seen, usesOf(pathArguments, seen.args)).map(({ path }) => ({ path, whole: false }));
      const around = {
        home: resolve(/* turbopackIgnore: true */ context.identity.folder),
        workspace: foldersOf(this.settings),
      };
      const guarded = "cwd" in reach && guardedNear(reads, "", { ...around, cwd: workspace?.cwd ?? reach.cwd });
      return { ...seen, facts: this.source.conceal({ ...seen.facts, ...(guarded && { guarded }) }) };
    };
    return withDefinition(look, async () => ({ name, offer: await this.offer(context) }));
  }

  private async offer(context: Context): Promise<Offer> {
    const { name } = this.settings;
    context.closing.throwIfAborted();
    const tools = await this.upstream.tools().catch((error: unknown) => {
      logError(`upstream ${name}`, `${messageOf(error)} ${upstreamWordsIn(error)}`.trim());
      throw error;
    });
    return recordOffer(context, name, tools).catch(hideQuery);
  }
}
