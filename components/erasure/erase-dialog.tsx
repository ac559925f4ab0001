import { Eraser } from "lucide-react";
import { useState, type ReactNode } from "react";
import { PendingNotice } from "@/components/motions/motion-dialog";
import { useMe } from "@/components/session/session";
import { Button } from "@/components/ui/button";
import { FormDialog } from "@/components/ui/dialog";
import { Disclosure } from "@/components/ui/disclosure";
import { Choice, Choices, ReasonField } from "@/components/ui/field";
import { Notice } from "@/components/ui/notice";
import { Loaded } from "@/components/ui/states";
import type { ErasurePlan, ErasureSubject } from "@/lib/client/routes/audit";
import { erasureDraft, move } from "@/lib/client/signing";
import { count } from "@/lib/encoding/count";
import { blobAddressSchema } from "@/lib/people/statement";
import { BlobList } from "./blob-list";
import { Losses, useErasurePlan } from "./losses";

type Option = { label: string; subject: ErasureSubject };
type Props = { label: string; options: [Option, ...Option[]] };

export function EraseDialog({ label, options }: Props): ReactNode {
  const me = useMe();
  if (!me.may("govern")) return null;
  return (
    <FormDialog
      trigger={
        <Button>
          <Eraser />
          {label}
        </Button>
      }
      title="Erase for good"
      lead="The text goes from the store and cannot be brought back. Its hash stays, so the ledger still verifies."
      submit="Sign the erasure"
      look="stop"
      act={async (field) => {
        const blobs = blobAddressSchema
          .loose()
          .array()
          .parse(JSON.parse(field("blobs") || "[]"));
        if (blobs.length === 0) throw new Error("There is nothing here that can be erased.");
        return move(me.signatory, erasureDraft(blobs, field("reason")));
      }}
      outcome={(motion) => motion.status === "pending" && <PendingNotice motion={motion} />}
    >
      <Subject options={options} />
      <ReasonField hint="This is part of what you sign, and is never erased. Do not repeat the text in it." />
    </FormDialog>
  );
}

function Subject({ options }: Pick<Props, "options">): ReactNode {
  const [chosen, setChosen] = useState(options[0]);
  const plan = useErasurePlan(chosen.subject);
  return (
    <>
      {options.length > 1 && (
        <Choices legend="What to erase">
          {options.map((option) => (
            <Choice
              key={option.label}
              type="radio"
              name="subject"
              label={option.label}
              checked={option.label === chosen.label}
              onChange={() => setChosen(option)}
            />
          ))}
        </Choices>
      )}
      <Loaded query={plan}>{(found) => <Plan key={chosen.label} plan={found} />}</Loaded>
    </>
  );
}

function Plan({ plan: { blobs: asked, quoting, kept, more } }: { plan: ErasurePlan }): ReactNode {
  const [withQuoting, setWithQuoting] = useState(false);
  const blobs = withQuoting ? [...asked, ...quoting] : asked;
  return (
    <>
      <input type="hidden" name="blobs" value={JSON.stringify(blobs)} />
      {quoting.length > 0 && (
        <Choice
          type="checkbox"
          label={`Also ${count(quoting.length, "other blob")} that may quote it`}
          hint="Later evidence and hearings copy text. Without them, it may still be read there."
          checked={withQuoting}
          onChange={(event) => setWithQuoting(event.target.checked)}
        />
      )}
      {blobs.length > 0 ? (
        <>
          <Losses blobs={blobs} lead={`Erasing ${count(blobs.length, "blob")}:`} />
          <Disclosure summary="What goes">
            <BlobList blobs={blobs} />
          </Disclosure>
        </>
      ) : (
        <Notice role="status">Nothing here can be erased{kept.length > 0 ? " now" : ": it is already gone"}.</Notice>
      )}
      {kept.length > 0 && (
        <div>
          <h3 className="mb-1 text-sm font-medium">What stays</h3>
          <BlobList blobs={kept} />
        </div>
      )}
      {more && <Notice>One motion cannot hold it all. Erase again once this one is carried.</Notice>}
    </>
  );
}
