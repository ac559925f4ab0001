import { Refusal } from "@/lib/base/errors";
import type { upstreamRoutes } from "@/lib/client/routes/upstreams";
import { pinsOf } from "@/lib/schema/records/runs";
import type { Context, UpstreamSignIn } from "../../context";
import { MCP_PATH } from "../../hosted/endpoint";
import { DONE, type Handlers } from "../handler";

function signInOf({ upstreams }: Context, name: string): UpstreamSignIn {
  const signIn = upstreams.get(name)?.signIn;
  if (signIn) return signIn;
  throw new Refusal("not_found", "No upstream of this name takes OAuth.");
}

export const upstreamHandlers: Handlers<typeof upstreamRoutes> = {
  async listUpstreams({ context: { store, upstreams, publicUrl }, session }) {
    const open = [...upstreams].filter(([, { settings }]) => settings.roles ?? session.person.kind !== "member");
    const views = open.map(async ([name, { settings, signIn }]) => ({
      name,
      url: publicUrl + MCP_PATH + name,
      roles: settings.roles ?? null,
      pinned: await store.read((state) => pinsOf(name).keys(state).length),
      signIn: await signIn?.view(),
    }));
    return { upstreams: await Promise.all(views) };
  },

  beginUpstreamSignIn: async ({ context, session, id }) => ({ url: await signInOf(context, id).begin(session.person) }),

  async finishUpstreamSignIn({ context, session, id, body }) {
    await signInOf(context, id).finish(session.person, body);
    return DONE;
  },

  async signOutOfUpstream({ context, session, id }) {
    await signInOf(context, id).signOut(session.person);
    return DONE;
  },
};
