import type { Someone } from "@/lib/authority/routing";
import { seesPermit, seesWaiver } from "@/lib/authority/sight";
import { whyNotRevokeWaiver } from "@/lib/authority/stopping";
import { lossOf } from "@/lib/authority/void";
import { termsOfWaiver } from "@/lib/authority/waiver";
import type { StateReader } from "@/lib/base/state";
import type { waiverRoutes } from "@/lib/client/routes/waivers";
import type { WaiverView } from "@/lib/client/views/governance";
import { may } from "@/lib/schema/person";
import { permits, waivers, type WaiverRecord } from "@/lib/schema/records/governance";
import { importWaivers, revokePermit, revokeWaiver } from "../../people/grants";
import { DONE, type Handlers } from "../handler";
import { newestFirst } from "../paging";
import { peopleBehind, signersOf } from "../views/people";

function waiverViewOf(
  state: StateReader,
  reader: Someone,
  waiver: WaiverRecord,
  by: WaiverView["by"],
  now: string,
): WaiverView {
  const { id, kind, uses, used, time, expiresAt, revoked } = waiver;
  const own = revoked ? "revoked" : used >= uses ? "spent" : expiresAt <= now ? "expired" : "live";
  const loss = own === "live" ? lossOf(state, waiver) : undefined;
  const status = loss?.isVoid ? "revoked" : own;
  const { says, reason, caveat } = termsOfWaiver(state, waiver);
  const mayRevoke = may(reader.kind, "halt") && !whyNotRevokeWaiver(state, reader, waiver);
  return { id, kind, uses, used, time, expiresAt, status, mayRevoke, by, says, reason, caveat, loss: loss?.says };
}

export const waiverHandlers: Handlers<typeof waiverRoutes> = {
  listWaivers: ({ context, session }) =>
    context.store.read((state) => {
      const signed = waivers
        .all(state)
        .filter((waiver) => seesWaiver(state, session.person, waiver))
        .sort(newestFirst)
        .map((waiver) => [waiver, peopleBehind(state, waiver)] as const);
      return { waivers: signed.map(([waiver, by]) => waiverViewOf(state, session.person, waiver, by, context.now())) };
    }),

  importWaivers: async ({ context, session, body }) => ({
    results: await importWaivers(context, session.person.id, body.rows),
  }),

  async revokeWaiver({ context, session, id }) {
    await revokeWaiver(context, session.person.id, id);
    return DONE;
  },

  listPermits: ({ context, session }) =>
    context.store.read((state) => {
      const live = permits
        .all(state)
        .flat()
        .filter((permit) => permit.expiresAt > context.now() && seesPermit(state, session.person, permit));
      return { permits: live.map(({ motion, ...permit }) => ({ ...permit, by: signersOf(state, motion) })) };
    }),

  async revokePermit({ context, session, id }) {
    await revokePermit(context, session.person.id, id);
    return DONE;
  },
};
