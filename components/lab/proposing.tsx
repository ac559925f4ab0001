import { FilePen } from "lucide-react";
import type { ReactNode } from "react";
import { AmendmentDialog } from "@/components/constitution/propose-dialog";
import type { Draft } from "@/components/editor/drafts";
import { useSettled } from "@/components/editor/settled";
import { Backtest } from "@/components/motions/backtest";
import { useMe } from "@/components/session/session";
import { IfSignedIn } from "@/components/session/session-gate";
import { Button } from "@/components/ui/button";

/** What the server adds to the editor for whoever is signed in. The draft is sent only when they ask. */
export function Proposing({ draft }: { draft: Draft }): ReactNode {
  return (
    <IfSignedIn>
      <Tools draft={draft} />
    </IfSignedIn>
  );
}

function Tools({ draft }: { draft: Draft }): ReactNode {
  const me = useMe();
  const source = useSettled(draft.text);
  const trigger = (
    <Button look="primary" className="self-end">
      <FilePen />
      Propose as an amendment
    </Button>
  );
  return (
    <>
      <Backtest key={source} draft={{ source }} />
      {me.may("propose") && <AmendmentDialog trigger={trigger} draft={draft} />}
    </>
  );
}
