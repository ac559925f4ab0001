import type { ReactElement, ReactNode } from "react";
import { useMe } from "@/components/session/session";
import type { Look } from "@/components/ui/button";
import { FormDialog } from "@/components/ui/dialog";
import type { Fields } from "@/components/ui/field";
import { Notice } from "@/components/ui/notice";
import { amend } from "@/lib/client/amending";
import { move, type MotionDraft, type Signatory } from "@/lib/client/signing";
import type { MotionView } from "@/lib/client/views/governance";
import { count } from "@/lib/base/text";

export function PendingNotice({ motion }: { motion: MotionView & { narrowed?: boolean } }): ReactNode {
  if (motion.status === "carried") return null;
  return (
    <Notice tone="wait" role="status">
      {motion.narrowed ? "The part that only narrows is in force now. The rest" : "Signed, and not yet in force. It"}{" "}
      waits in the inbox for {count(motion.missing, "more signature")}{" "}
      {motion.statement.type === "waive" ? "from another approver" : "of the governance quorum"}.
    </Notice>
  );
}

type Props = {
  trigger: ReactElement;
  title: string;
  lead: ReactNode;
  submit: string;
  look?: Look;
  wide?: boolean;
  draft: (field: Fields) => MotionDraft;
  children?: ReactNode;
};

const signDraft = (by: Signatory, draft: MotionDraft): Promise<MotionView> =>
  draft.type === "amend" && draft.source !== null ? amend(by, { ...draft, source: draft.source }) : move(by, draft);

/** Signs a new motion, and says so if it still waits for the quorum. */
export function MotionDialog({ draft, ...dialog }: Props): ReactNode {
  const { signatory } = useMe();
  return (
    <FormDialog
      {...dialog}
      act={(field) => signDraft(signatory, draft(field))}
      outcome={(motion) => motion.status === "pending" && <PendingNotice motion={motion} />}
    />
  );
}
