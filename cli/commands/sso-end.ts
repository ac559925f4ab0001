import { move } from "@/lib/client/signing";
import type { Outcome } from "../command";
import { pendingNotice, standingOf } from "../motion";
import { inline } from "../output";
import { openSession } from "../session";

export async function run(): Promise<Outcome> {
  const motion = await move(await openSession(), { type: "drop-provider" });
  return { json: standingOf(motion), text: `${inline(motion.says)}.`, note: pendingNotice(motion) };
}
