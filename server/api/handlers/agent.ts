import { resolve } from "node:path";
import { Refusal } from "@/lib/base/errors";
import { AgentRun, type Notice, type Send } from "@/lib/client/agent-run";
import { agentRoutes } from "@/lib/client/routes/agent";
import { constitutionInForce } from "@/lib/policy/constitution";
import { namedArguments } from "@/lib/policy/misspellings";
import { CONNECT_TOOL } from "@/lib/schema/confinement";
import { scopeKey, scopesOver, stops } from "@/lib/schema/halt";
import { standingHalts } from "@/lib/schema/records/governance";
import { pathArgumentsOf } from "../../gateway/described";
import { collect } from "../../broker/collect";
import { redeem } from "../../broker/redeem";
import { explain } from "../../core/account";
import { reportChanges } from "../../core/changes";
import { offerTools } from "../../core/pins";
import { propose } from "../../core/propose";
import { report } from "../../core/receipt";
import { instruct, observe, openRun } from "../../core/runs";
import type { Context } from "../../context";
import { hashable, validate } from "../../http/body";
import { findRun } from "../../lookup";
import { DONE, type Handlers } from "../handler";
import { awaitCase } from "../long-poll";
import { caseViewOf } from "../views/cases";
import { limitsOf } from "../views/limits";
import { runViewOf } from "../views/runs";
import { taskOf } from "../views/task";

type NoticeRoute = "instruct" | "observe" | "report" | "reportChanges";

/** Its other fields are checked by the route that it is for. */
function noticeIn({ identity }: Context, sealed: string): Notice {
  try {
    const notice = JSON.parse(identity.key.sealing.open(sealed)) as Notice;
    const isWhole =
      "case" in notice ? typeof notice.case === "string" : ["instruction", "content"].includes(notice.type);
    if (isWhole) return { ...notice, sealed: undefined };
  } catch {
    // The parser's own message would quote the text.
  }
  throw new Refusal("bad_request", "This is no notice that was sealed for this server.");
}

export const agentHandlers: Handlers<typeof agentRoutes> = {
  async getManifest({ context, agent }) {
    const constitution = await context.store.read(constitutionInForce);
    const role = constitution.roles.get(agent.role);
    const tools = (role?.described ?? []).map((tool) => ({
      name: tool.name,
      servers: tool.servers,
      own: tool.own,
      offered: tool.offered,
      kind: tool.kind,
      shell: tool.shell,
      workdir: tool.workdir,
      programs: tool.programs,
      patch: tool.patch,
      language: tool.language,
      types: tool.types,
      calls: tool.calls,
      spellings: tool.spellings,
      arguments: namedArguments(tool),
      paths: pathArgumentsOf(tool),
    }));
    return {
      constitution: constitution.hash,
      role: agent.role,
      grants: role?.tools ?? [],
      except: role?.except ?? [],
      infers: role?.pack.source.undescribed === "infer",
      dataFolder: agent.untrusted ? undefined : resolve(/* turbopackIgnore: true */ context.identity.folder),
      sealingKey: context.identity.key.sealing.publicKey,
      limits: role && !agent.untrusted ? limitsOf(constitution, role, context.settings.forbids) : undefined,
      tools,
    };
  },

  async openRun({ context, agent, body }) {
    const run = await openRun(context, agent, body);
    return context.store.read((state) => runViewOf(state, run));
  },

  async getRun({ context, agent, id }) {
    const view = await context.store.read((state) => {
      const run = findRun(state, id, agent);
      const halts = scopesOver({ ...run, run: run.id, tool: CONNECT_TOOL }).flatMap(
        (scope) => standingHalts.get(state, scopeKey(scope)) ?? [],
      );
      return { ...runViewOf(state, run), haltedBecause: halts.find((halt) => stops(halt, {}))?.reason };
    });
    return { ...view, task: await taskOf(context, id) };
  },

  async instruct({ context, agent, id, body }) {
    await instruct(context, agent, id, body.text);
    return DONE;
  },

  async observe({ context, agent, id, body }) {
    await observe(context, agent, id, body);
    return DONE;
  },

  async tellSealed(call) {
    const send = (name: NoticeRoute, { id, body }: { id: string; body: unknown }): unknown =>
      agentHandlers[name]({
        ...call,
        id,
        body: validate(agentRoutes[name].body, hashable(body, true)),
      } as never);
    await new AgentRun(send as Send, call.id).tell(noticeIn(call.context, call.body.sealed));
    return DONE;
  },

  offerTools: ({ context, agent, body }) => offerTools(context, agent, body),

  async propose({ context, agent, id, body }) {
    const { record, decision, redeemed } = await propose(context, agent, id, body);
    return Object.assign(await caseViewOf(context, record, { forAgent: true, decision }), { redeemed });
  },

  async explain({ context, agent, id, body }) {
    await explain(context, agent, id, body);
    return DONE;
  },

  async getCase({ context, agent, session, id, query, request: { signal } }) {
    const record = await awaitCase(context, id, { agent, session, seconds: query.wait ?? 0, signal });
    // A caller who has gone must not start the capability's clock.
    const collects = agent !== undefined && !signal.aborted;
    return caseViewOf(context, collects ? await collect(context, record) : record, {
      forAgent: collects,
      reader: session?.person,
    });
  },

  redeem: async ({ context, agent, body }) =>
    caseViewOf(context, await redeem(context, agent, body), { forAgent: true }),

  async report({ context, agent, id, body }) {
    const { record, decision } = await report(context, agent, id, body);
    return caseViewOf(context, record, { forAgent: true, decision });
  },

  async reportChanges({ context, agent, session, id, body }) {
    await reportChanges(context, { agent, session }, id, body);
    return DONE;
  },
};
