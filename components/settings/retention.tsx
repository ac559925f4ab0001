import { useState, type ReactNode } from "react";
import { useAnswer } from "@/components/api/queries";
import { MotionDialog, PendingNotice } from "@/components/motions/motion-dialog";
import { useRetentionPreview, WhatWouldGo } from "@/components/motions/retention-preview";
import { useMe } from "@/components/session/session";
import { AgentText } from "@/components/ui/agent-text";
import { Button } from "@/components/ui/button";
import { FormDialog } from "@/components/ui/dialog";
import { ReasonField, TextField } from "@/components/ui/field";
import { Section } from "@/components/ui/layout";
import { LongText } from "@/components/ui/long-text";
import { Ago, Moment } from "@/components/ui/time";
import { MAX_RETENTION_DAYS } from "@/lib/base/limits";
import { count, names } from "@/lib/base/text";
import { move } from "@/lib/client/signing";
import { retentionDaysSchema } from "@/lib/schema/retention";

const KEPT = "This is part of what you sign, and is never erased.";

export function Retention(): ReactNode {
  const me = useMe();
  const [isOpen, setOpen] = useState(false);
  const { data } = useAnswer("getRetention");
  if (!data) return null;
  const { policy } = data;
  return (
    <Section title="Retention" lead="Old text is erased. Who did what, and when, stays, and the ledger still verifies.">
      <div className="card flex flex-wrap items-center gap-3 px-4 py-3">
        <div className="min-w-0 flex-1 basis-56">
          <p className="font-medium">
            {policy
              ? `A run's text is erased ${count(policy.days, "day")} after its last entry`
              : "Text is kept for good"}
          </p>
          {policy ? (
            <p className="text-sm text-muted">
              <AgentText text={`Signed by ${names(policy.by)}`} /> <Ago time={policy.time} /> ·{" "}
              <LongText text={policy.reason} chars={300} lines={3} />
            </p>
          ) : (
            <p className="text-sm text-muted">No policy is in force. The governance quorum can sign one.</p>
          )}
          {policy?.pausedUntil && (
            <p className="mt-1 text-sm">
              A restore has paused it until <Moment time={policy.pausedUntil} />. Place any legal hold that the backup
              lacked by then.
            </p>
          )}
        </div>
        {me.may("govern") && (
          <Button aria-haspopup="dialog" onClick={() => setOpen(true)}>
            {policy ? "Change…" : "Set a policy…"}
          </Button>
        )}
        {me.may("govern") && policy && (
          <MotionDialog
            trigger={<Button>End…</Button>}
            title="End the retention policy"
            lead="The server stops erasing. What it has erased does not come back."
            submit="Sign the end"
            draft={(field) => ({ type: "set-retention", days: null, reason: field("reason") })}
          >
            <ReasonField hint={KEPT} />
          </MotionDialog>
        )}
      </div>
      {isOpen && <PolicyDialog initial={policy?.days ?? 365} onClose={() => setOpen(false)} />}
    </Section>
  );
}

/** It signs only the number whose preview is shown. */
function PolicyDialog({ initial, onClose }: { initial: number; onClose: () => void }): ReactNode {
  const { signatory } = useMe();
  const [typed, setTyped] = useState(String(initial));
  const days = retentionDaysSchema.safeParse(Number(typed)).data;
  const preview = useRetentionPreview(days);
  return (
    <FormDialog
      onClose={onClose}
      title="Set the retention policy"
      lead="Once the quorum has signed, the server erases due text by itself. That cannot be undone."
      submit="Sign the policy"
      look="stop"
      disabled={!preview.data}
      act={(field) => move(signatory, { type: "set-retention", days: Number(typed), reason: field("reason") })}
      outcome={(motion) => motion.status === "pending" && <PendingNotice motion={motion} />}
    >
      <TextField
        label="Days to keep a run's text"
        type="number"
        required
        min={1}
        max={MAX_RETENTION_DAYS}
        value={typed}
        onChange={({ target }) => setTyped(target.value)}
        hint="Counted from the run's last entry, so a run that is in use stays whole."
      />
      {days !== undefined && <WhatWouldGo days={days} />}
      <ReasonField hint={KEPT} />
    </FormDialog>
  );
}
