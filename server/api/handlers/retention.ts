import { ONLY, type StateReader } from "@/lib/base/state";
import type { retentionRoutes } from "@/lib/client/routes/retention";
import { legalHolds, retention } from "@/lib/schema/records/retention";
import { personRef } from "@/lib/schema/records/people";
import { previewRetention } from "../../erasure/retention-preview";
import { legalHoldInWords } from "../../erasure/retention-terms";
import type { Handlers } from "../handler";

const signersIn = (state: StateReader, ids: string[]): ReturnType<typeof personRef>[] =>
  ids.map((id) => personRef(state, id));

export const retentionHandlers: Handlers<typeof retentionRoutes> = {
  getRetention: ({ context }) =>
    context.store.read((state) => {
      const policy = retention.get(state, ONLY);
      if (!policy) return { policy: null };
      const pausedUntil = (policy.pausedUntil ?? "") > context.now() ? policy.pausedUntil : undefined;
      return { policy: { ...policy, by: signersIn(state, policy.by), pausedUntil } };
    }),

  previewRetention: ({ context, body }) => previewRetention(context, body.days),

  listLegalHolds: ({ context }) =>
    context.store.read((state) => ({
      holds: legalHolds
        .all(state)
        .sort((a, b) => a.time.localeCompare(b.time))
        .map((hold) => ({ ...hold, by: signersIn(state, hold.by), keeps: legalHoldInWords(state, hold.scope) })),
    })),
};
