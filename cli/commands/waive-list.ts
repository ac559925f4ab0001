import type { Outcome } from "../command";
import { table } from "../output";
import { openSession } from "../session";

export async function run(): Promise<Outcome> {
  const { waivers } = await (await openSession()).client.call("listWaivers");
  const rows = waivers.map(({ id, kind, status, used, uses, expiresAt, by, says }) => [
    id,
    kind === "hmac" ? "hmac (weaker)" : kind,
    status,
    `${used} of ${uses}`,
    expiresAt,
    by.map(({ name }) => name).join(", "),
    says,
  ]);
  const heads = ["ID", "KIND", "STATE", "USED", "EXPIRES", "BY", "SCOPE"];
  return { json: { waivers }, text: table(heads, rows, "There are no waivers.") };
}
