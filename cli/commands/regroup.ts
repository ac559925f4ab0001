import { move } from "@/lib/client/signing";
import { UsageError, type CommandInput, type Outcome } from "../command";
import { pendingNotice, standingOf } from "../motion";
import { inline } from "../output";
import { findPerson } from "../people";
import { openSession } from "../session";

export async function run({
  args: [who = ""],
  options,
}: CommandInput<{ group?: string[]; none?: boolean }>): Promise<Outcome> {
  // An approver in no group has a say over every team, so that is never the result of a forgotten flag.
  if ((options.group === undefined) === (options.none === undefined)) throw new UsageError("Give --group, or --none.");
  const session = await openSession();
  const { id: person } = await findPerson(session, who);
  const groups = options.group ?? [];
  const motion = await move(session, { type: "set-groups", person, groups });
  return { json: standingOf(motion), text: `${inline(motion.says)}.`, note: pendingNotice(motion) };
}
