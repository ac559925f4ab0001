import { endMotion, invite, joinLink } from "@/lib/client/signing";
import type { MotionView } from "@/lib/client/views/governance";
import { count } from "@/lib/base/text";
import type { Outcome } from "./command";
import { inline } from "./output";
import type { Session } from "./session";

/** Undefined once the motion is carried. */
export function pendingNotice(motion: MotionView): string | undefined {
  if (motion.status === "carried") return undefined;
  const missing = count(motion.missing, "more signature");
  const whom = motion.statement.type === "waive" ? "an approver" : "a security officer or an owner";
  return `Not in force yet: it needs ${missing} of ${whom}.\n  countersign second ${motion.id}`;
}

export function newerPackNotice(name: string, url: string): string {
  const pack = inline(name);
  const commands = `"countersign backtest ${pack}" and then "countersign apply ${pack}"`;
  return `A newer ${pack} pack waits for a signature. Review it in the inbox at ${url}, or run ${commands}.`;
}

export function standingOf(motion: MotionView): { motion: string; status: MotionView["status"]; missing: number } {
  return { motion: motion.id, status: motion.status, missing: motion.missing };
}

export async function offerCode(session: Session, whom: Parameters<typeof invite>[1]): Promise<Outcome> {
  const { publicUrl } = await session.client.call("getInstance");
  const { code, motion } = await invite(session, whom);
  const link = joinLink(publicUrl, code);
  return {
    json: { code, link, ...standingOf(motion) },
    text: `Code  ${code}\nLink  ${link}\n\nIt works once: open the link, or give it to "countersign login --code".`,
    note: pendingNotice(motion),
  };
}

export async function endOutcome(session: Session, draft: Parameters<typeof endMotion>[1]): Promise<Outcome> {
  const { id, status, says } = await endMotion(session, draft);
  return { json: { motion: id, status }, text: `This motion is ${status}: ${inline(says)}` };
}
