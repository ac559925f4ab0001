import { isScoped } from "@/lib/authority/routing";
import { seesAgent, seesEverything } from "@/lib/authority/sight";
import type { governanceRoutes } from "@/lib/client/routes/governance";
import type { SessionView } from "@/lib/client/views/people";
import { ONLY } from "@/lib/base/state";
import { agents } from "@/lib/schema/records/runs";
import { ledger } from "@/lib/schema/records/governance";
import { personRef, invitations, people } from "@/lib/schema/records/people";
import type { Context } from "../../context";
import { attempt } from "../attempts";
import { sessionCookie } from "../../people/caller";
import { reviewAfter } from "../../broker/review";
import { revokeAgent } from "../../people/agents";
import { backtest } from "../../people/backtest";
import { endMotion } from "../../people/end-motion";
import { enrol, openInvitation, requireInvitation, withdrawInvitation } from "../../people/enrol";
import { listMotions } from "../../people/motion-list";
import { signMotion } from "../../people/motions";
import { preview } from "../../people/preview";
import { openSession, signIn, signOut, type Session } from "../../people/sessions";
import { newerPacks } from "../../shipped-packs";
import { DONE, type Handlers } from "../handler";
import { newestFirst } from "../paging";
import { constitutionViewOf } from "../views/constitution";
import { personViewOf } from "../views/people";

function sessionViewOf({ store }: Context, { person, key }: Session): Promise<SessionView> {
  return store.read((state) => ({
    person: personViewOf(state, person),
    key: key.id,
    seesEverything: seesEverything(state, person),
  }));
}

/** A browser gets its token only as a cookie, out of the reach of scripts. */
export async function handOver(
  { context, headers, body }: { context: Context; headers: Record<string, string>; body: { cookie?: boolean } },
  session: Session,
): Promise<SessionView> {
  if (body.cookie) headers["set-cookie"] = sessionCookie(context, session.token);
  return { ...(await sessionViewOf(context, session)), token: body.cookie ? undefined : session.token };
}

export const governanceHandlers: Handlers<typeof governanceRoutes> = {
  getInvitation: ({ context, request, id }) =>
    attempt(context, request, { code: id }, () => context.store.read((state) => requireInvitation(state, context, id))),

  async enrol(call) {
    const signed = { statement: call.body.statement, signature: call.body.signature };
    const { context, request } = call;
    const code = signed.signature.kind === "ed25519" ? signed.signature.publicKey : "";
    const holder = await attempt(context, request, { code }, () => enrol(context, signed));
    return handOver(call, await openSession(context, holder, signed));
  },

  async signIn(call) {
    const { context, request, body } = call;
    return handOver(call, await attempt(context, request, { signature: body.signature }, () => signIn(context, body)));
  },

  getSession: ({ context, session }) => sessionViewOf(context, session),

  async signOut({ context, session, headers }) {
    await signOut(context, session);
    headers["set-cookie"] = sessionCookie(context, null);
    return DONE;
  },

  listPeople: ({ context, session }) =>
    context.store.read((state) => {
      const { quorum, firstOwner } = ledger.require(state, ONLY);
      const enrolled = people.all(state).sort(newestFirst).reverse();
      const open = (isScoped(session.person) ? [] : invitations.keys(state)).flatMap((id) => {
        const invitation = openInvitation(state, context, id);
        return invitation ? [{ ...invitation, id }] : [];
      });
      return { people: enrolled.map((person) => personViewOf(state, person)), invitations: open, quorum, firstOwner };
    }),

  async withdrawInvitation({ context, session, id }) {
    await withdrawInvitation(context, session.person.id, id);
    return DONE;
  },

  listMotions: ({ context, session }) =>
    context.store.read((state) => listMotions(state, session.person, context.now())),

  signMotion: async ({ context, session, body }) =>
    reviewAfter(context, await signMotion(context, session.person, body)),

  endMotion: ({ context, session, body }) => endMotion(context, session.person, body),

  listAgents: ({ context, session }) =>
    context.store.read((state) => ({
      agents: agents
        .all(state)
        .filter(({ id }) => seesAgent(state, session.person, id))
        .sort(newestFirst)
        .map(({ id, role, label, owner, shared, untrusted, workspace, demo, time, revoked }) => {
          return { id, role, label, owner: personRef(state, owner), shared, untrusted, workspace, demo, time, revoked };
        }),
    })),

  async revokeAgent({ context, session, id }) {
    await revokeAgent(context, session.person.id, id);
    return DONE;
  },

  getConstitution: ({ context }) => context.store.read((state) => constitutionViewOf(state, context.settings)),

  listNewerPacks: ({ context }) => context.store.read((state) => ({ packs: newerPacks(state, context.shipped) })),

  backtest: ({ context, body, request: { signal } }) => backtest(context, body, signal),

  previewAmendment: ({ context, body }) => preview(context, body),
};
