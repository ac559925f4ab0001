import { hasKey } from "@/lib/authority/holder";
import type { ssoRoutes } from "@/lib/client/routes/sso";
import { people } from "@/lib/schema/records/people";
import { openSession } from "../../people/sessions";
import { beginSignOn, enrolBySignOn, finishSignOn } from "../../sso/sign-on";
import { providerViewOf } from "../../sso/status";
import { attemptSignOn } from "../attempts";
import type { Handlers } from "../handler";
import { handOver } from "./governance";

export const ssoHandlers: Handlers<typeof ssoRoutes> = {
  getProvider: async ({ context }) => ({ provider: await providerViewOf(context) }),

  beginSignOn: async ({ context, body }) => ({ url: await beginSignOn(context, body) }),

  async finishSignOn({ context, request, body }) {
    const { person: id, ...vouched } = await attemptSignOn(context, request, () =>
      finishSignOn(context, body, body.nonce),
    );
    return context.store.read((state) => {
      const person = people.get(state, id);
      return { ...vouched, hasKey: person !== undefined && hasKey(state, person) };
    });
  },

  async enrolBySignOn(call) {
    const { context, request, body } = call;
    const holder = await attemptSignOn(context, request, () => enrolBySignOn(context, body, body.statement));
    return handOver(call, await openSession(context, holder, body));
  },
};
