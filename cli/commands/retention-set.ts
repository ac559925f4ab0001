import { describePreview } from "@/lib/client/retention";
import { move } from "@/lib/client/signing";
import { describeRetention } from "@/lib/schema/retention";
import type { CommandInput, Outcome } from "../command";
import { pendingNotice, standingOf } from "../motion";
import { show } from "../output";
import { confirmSigning } from "../questions";
import { openSession } from "../session";

export async function run({
  options,
}: CommandInput<{ days: number; reason: string; yes?: boolean }>): Promise<Outcome> {
  const { days, reason } = options;
  const session = await openSession();
  const preview = await session.client.call("previewRetention", { body: { days } });
  show([`${describeRetention(days)}.`, ...describePreview(preview), ""].join("\n"), options.json);
  if (!options.yes) await confirmSigning("Sign this policy? What it erases cannot be brought back.");
  const motion = await move(session, { type: "set-retention", days, reason });
  return { json: { days, preview, ...standingOf(motion) }, text: pendingNotice(motion) ?? "The policy is in force." };
}
