import type { ReactNode } from "react";
import { client } from "@/components/api/client";
import { PendingNotice } from "@/components/motions/motion-dialog";
import { useMe } from "@/components/session/session";
import { Button } from "@/components/ui/button";
import { FormDialog } from "@/components/ui/dialog";
import { Notice } from "@/components/ui/notice";
import { move } from "@/lib/client/signing";

export function RotateKey(): ReactNode {
  const me = useMe();
  if (!me.may("govern")) return null;
  return (
    <FormDialog
      trigger={<Button>Rotate the key…</Button>}
      title="Rotate the server’s key"
      lead="The server makes a new key in its data folder, and the old one signs the handover. New exports verify under either key, and earlier ones under the old key. Unspent capabilities are revoked."
      submit="Sign the rotation"
      act={async () =>
        move(me.signatory, { type: "rotate-server-key", vkey: (await client.call("prepareServerKey")).vkey })
      }
      outcome={(motion) => motion.status === "pending" && <PendingNotice motion={motion} />}
    >
      <Notice>
        With several nodes, first run <code className="font-mono text-xs">countersign key rotate --prepare</code> and
        give each node the new file.
      </Notice>
    </FormDialog>
  );
}
