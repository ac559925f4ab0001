import type { Outcome } from "../command";
import { moveOrSecond, pendingNotice, standingOf } from "../motion";
import { inline } from "../output";
import { openSession } from "../session";

export async function run(): Promise<Outcome> {
  const motion = await moveOrSecond(
    await openSession(),
    { type: "drop-provider" },
    ({ type }) => type === "drop-provider",
  );
  return { json: standingOf(motion), text: `${inline(motion.says)}.`, note: pendingNotice(motion) };
}
