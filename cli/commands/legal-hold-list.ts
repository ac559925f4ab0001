import { clip, names } from "@/lib/base/text";
import type { Outcome } from "../command";
import { table } from "../output";
import { openSession } from "../session";

export async function run(): Promise<Outcome> {
  const { holds } = await (await openSession()).client.call("listLegalHolds");
  const rows = holds.map(({ id, time, by, keeps, reason }) => [id, time, names(by), keeps, clip(reason, 120)]);
  return { json: { holds }, text: table(["HOLD", "SINCE", "BY", "KEEPS", "REASON"], rows, "No legal hold stands.") };
}
