import { clip } from "@/lib/base/text";
import type { Outcome } from "../command";
import { table } from "../output";
import { openSession } from "../session";

export async function run(): Promise<Outcome> {
  const { halts } = await (await openSession()).client.call("listHalts", { query: {} });
  const rows = halts.map(({ id, time, title, stops, reason }) => {
    return [id, time, title, stops, clip(reason, 120)];
  });
  return { json: { halts }, text: table(["HALT", "SINCE", "CAUSE", "STOPS", "REASON"], rows, "No halt stands.") };
}
