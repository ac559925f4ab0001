import { names } from "@/lib/base/text";
import { describeRetention } from "@/lib/schema/retention";
import type { Outcome } from "../command";
import { inline, quoted } from "../output";
import { openSession } from "../session";

export async function run(): Promise<Outcome> {
  const { policy } = await (await openSession()).client.call("getRetention");
  if (!policy) return { json: { policy }, text: "No retention policy is in force, so text is kept for good." };
  const lead = `${describeRetention(policy.days)}. Signed by ${inline(names(policy.by))} at ${policy.time}.`;
  const pause = policy.pausedUntil ? [`A restore has paused it until ${policy.pausedUntil}.`] : [];
  return { json: { policy }, text: [lead, ...quoted(policy.reason), ...pause].join("\n") };
}
