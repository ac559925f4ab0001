import { findCredentials } from "@/lib/analysis/scan/credentials";
import { checkWaiverRow } from "@/lib/authority/agentteams";
import { forbid } from "@/lib/authority/holder";
import { seesPermit, seesWaiver } from "@/lib/authority/sight";
import { whyNotRevokeWaiver, whyNotStop } from "@/lib/authority/stopping";
import { Refusal } from "@/lib/base/errors";
import { sha256 } from "@/lib/base/hash";
import type { RouteAnswer } from "@/lib/client/routes/table";
import { constitutionInForce } from "@/lib/policy/constitution";
import { permits, waivers } from "@/lib/schema/records/governance";
import { people } from "@/lib/schema/records/people";
import { grantIdOf, type WaiverRow } from "@/lib/schema/statement";
import { reviewCases, revokeCleared } from "../broker/review";
import type { Context } from "../context";

type Imported = RouteAnswer<"importWaivers">["results"][number];

/** A row is known by its `waiver_id`, so reading the same log again gives no uses back. */
export async function importWaivers({ store, settings }: Context, by: string, rows: WaiverRow[]): Promise<Imported[]> {
  const key = settings.waiverKey;
  if (key === undefined)
    throw new Refusal("conflict", "HMAC waivers need AGENTTEAMS_WAIVER_SIGNING_KEY to be set on the server.");
  return store.write((tx) => {
    if (![...constitutionInForce(tx).packs.values()].some(({ source }) => source.agentteamsWaivers)) {
      throw new Refusal("conflict", 'HMAC waivers are off. Amend a pack to say "agentteamsWaivers: true".');
    }
    return rows.map((row): Imported => {
      const checked = checkWaiverRow(row, key);
      if ("problem" in checked) return checked;
      const id = grantIdOf("waiver", sha256(`agentteams\n${row.waiver_id.trim()}`));
      if (waivers.get(tx, id)) return { id, known: true };
      if (checked.expiresAt <= tx.now) return { problem: "It has expired." };
      if (checked.uses <= 0) return { problem: "It has no uses left." };
      if (Object.values(row).some((cell) => findCredentials(cell).length > 0))
        return { problem: "It holds a credential." };
      tx.append({ type: "waiver.imported", waiver: id, by, ...checked, blobs: { row } });
      return { id, known: false };
    });
  });
}

export function revokeWaiver({ store }: Context, by: string, id: string): Promise<void> {
  return store.write((tx) => {
    const waiver = waivers.get(tx, id);
    const person = people.require(tx, by);
    if (!waiver || !seesWaiver(tx, person, waiver)) throw new Refusal("not_found", "There is no such waiver.");
    forbid(whyNotRevokeWaiver(tx, person, waiver));
    if (waiver.revoked) return;
    tx.append({ type: "waiver.revoked", waiver: id, by });
    revokeCleared(tx, id, person);
  });
}

export async function revokePermit(context: Context, by: string, id: string): Promise<void> {
  await context.store.write((tx) => {
    const permit = permits
      .all(tx)
      .flat()
      .find((one) => one.id === id);
    const person = people.require(tx, by);
    if (!permit || !seesPermit(tx, person, permit)) throw new Refusal("not_found", "There is no such permit.");
    forbid(whyNotStop(tx, person, undefined));
    tx.append({ type: "permit.revoked", permit: id, role: permit.role, by });
  });
  await reviewCases(context, "A permit was revoked.");
}
