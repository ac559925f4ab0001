import type { Outcome } from "../command";
import { table } from "../output";
import { openSession } from "../session";

export async function run(): Promise<Outcome> {
  const { people } = await (await openSession()).client.call("listPeople");
  const rows = people.map(({ id, kind, removed, lapsed, groups, name }) => [
    id,
    removed ? "removed" : lapsed ? `${kind} (lapsed)` : kind,
    groups.join(", "),
    name,
  ]);
  return { json: { people }, text: table(["ID", "KIND", "GROUPS", "NAME"], rows, "Nobody has enrolled.") };
}
