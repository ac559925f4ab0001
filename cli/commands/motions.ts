import type { Outcome } from "../command";
import { openSession } from "../session";
import { describeEnded, describeMotion } from "../text/motion";

export async function run(): Promise<Outcome> {
  const { motions, ended } = await (await openSession()).client.call("listMotions");
  const waiting = motions.map(describeMotion).join("\n\n") || "No motion is waiting.";
  return { json: { motions, ended }, text: [waiting, ...ended.map(describeEnded)].join("\n\n") };
}
