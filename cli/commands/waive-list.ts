import { ANY_NUMBER_OF_USES, UNTIL_REVOKED } from "@/lib/base/limits";
import type { Outcome } from "../command";
import { table } from "../output";
import { openSession } from "../session";

export async function run(): Promise<Outcome> {
  const { waivers } = await (await openSession()).client.call("listWaivers");
  const rows = waivers.map(({ id, kind, caveat, status, used, uses, expiresAt, by, says, loss }) => [
    id,
    caveat ? `${kind} (weaker)` : kind,
    status,
    uses === ANY_NUMBER_OF_USES ? String(used) : `${used} of ${uses}`,
    expiresAt === UNTIL_REVOKED ? "when revoked" : expiresAt,
    by.map(({ name }) => name).join(", "),
    loss ? `${says} (${loss})` : says,
  ]);
  const heads = ["ID", "KIND", "STATE", "USED", "EXPIRES", "BY", "SCOPE"];
  return { json: { waivers }, text: table(heads, rows, "There are no waivers.") };
}
