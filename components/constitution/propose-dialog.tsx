import { skipToken, useQuery, useQueryClient } from "@tanstack/react-query";
import { FilePen } from "lucide-react";
import { useState, type ReactElement, type ReactNode } from "react";
import { client } from "@/components/api/client";
import { AMENDMENT, closeDraft, originalsOn, readPackFile, useDraft, type Draft } from "@/components/editor/drafts";
import { usePacksInForce } from "@/components/editor/in-force";
import { PackEditor } from "@/components/editor/pack-editor";
import { useSettled } from "@/components/editor/settled";
import { Amendment } from "@/components/motions/amendment";
import { PendingNotice } from "@/components/motions/motion-dialog";
import { useMe } from "@/components/session/session";
import { Button } from "@/components/ui/button";
import { FormDialog, type Opener } from "@/components/ui/dialog";
import { useDrop } from "@/components/ui/drop";
import { Notice } from "@/components/ui/notice";
import { Failure, Loading } from "@/components/ui/states";
import { sha256 } from "@/lib/base/hash";
import { amend } from "@/lib/client/amending";
import type { AmendmentView } from "@/lib/client/views/amendment";
import type { MotionView } from "@/lib/client/views/governance";

/** A change that another page suggests has a draft of its own, to which Reset goes back. */
function useAmendmentDraft(suggested?: string): Draft {
  const { inForce } = usePacksInForce();
  return useDraft(
    suggested === undefined ? AMENDMENT : `suggested ${sha256(suggested)}`,
    originalsOn(inForce),
    suggested,
  );
}

/** The way in for a change that another page has drafted. */
export const amendmentDialogFor = (source: string, trigger: ReactElement): ReactNode => (
  <ProposeDialog suggested={source} trigger={trigger} />
);

const PROPOSE = (
  <Button>
    <FilePen />
    Propose an amendment
  </Button>
);

type Props = { suggested?: string; trigger?: ReactElement; onClose?: () => void; children?: ReactNode };

/** The editor, and the signing of its draft. With `onClose` it is mounted open. */
export function ProposeDialog({ suggested, trigger = PROPOSE, onClose, children }: Props): ReactNode {
  const draft = useAmendmentDraft(suggested);
  return (
    <SigningDialog text={draft.text} {...(onClose ? { onClose } : { trigger })}>
      {children}
      <DroppedPack draft={draft} />
      <PackEditor draft={draft}>
        <Preview text={draft.text} besideEditor />
      </PackEditor>
    </SigningDialog>
  );
}

/** For a draft whose editor is on the page behind it. */
export function AmendmentDialog({ draft, trigger }: { draft: Draft; trigger: ReactElement }): ReactNode {
  return (
    <SigningDialog text={draft.text} trigger={trigger} saysInForce>
      <Preview text={draft.text} />
    </SigningDialog>
  );
}

const keyOf = (source: string): unknown[] => ["previewAmendment", { body: { source } }];

type SigningProps = Opener & { text: string; saysInForce?: boolean; children: ReactNode };

function SigningDialog({ text, saysInForce, children, ...opener }: SigningProps): ReactNode {
  const { signatory } = useMe();
  const queries = useQueryClient();

  async function propose(): Promise<MotionView> {
    const { data: preview, error } = queries.getQueryState<AmendmentView>(keyOf(text)) ?? {};
    if (!preview || error) throw new Error("Sign once the pack has no mistakes and its changes are shown.");
    const motion = await amend(signatory, { pack: preview.pack, base: preview.base, source: text });
    // The Lab goes on showing the pack that was signed.
    if (!saysInForce) closeDraft(text);
    return motion;
  }

  function outcome(motion: MotionView): ReactNode {
    if (motion.status === "pending") return <PendingNotice motion={motion} />;
    return (
      saysInForce && (
        <Notice tone="good" role="status">
          Signed, and in force.
        </Notice>
      )
    );
  }

  return (
    <FormDialog
      {...opener}
      wide
      title="Propose an amendment"
      lead="It adds a pack, or replaces the one of its name. If it may loosen anything, it takes the governance quorum. What only narrows may apply at once, and stays if the rest is declined."
      submit="Sign the amendment"
      act={propose}
      outcome={outcome}
    >
      {children}
    </FormDialog>
  );
}

function Preview({ text, besideEditor }: { text: string; besideEditor?: boolean }): ReactNode {
  const source = useSettled(text);
  const { data, error } = useQuery({
    queryKey: keyOf(source),
    queryFn: source ? () => client.call("previewAmendment", { body: { source } }) : skipToken,
    gcTime: 0,
  });
  if (error) return <Failure error={error} />;
  if (!data) return <Loading />;
  return <Amendment statement={{ pack: data.pack, base: data.base, source }} besideEditor={besideEditor} />;
}

function DroppedPack({ draft }: { draft: Draft }): ReactNode {
  const [error, setError] = useState<unknown>();
  useDrop(([file]) => {
    setError(undefined);
    if (file) readPackFile(file).then(draft.open, setError);
  });
  return <Failure error={error} />;
}
