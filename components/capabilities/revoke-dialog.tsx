import type { ReactNode } from "react";
import { client } from "@/components/api/client";
import { useMe } from "@/components/session/session";
import { AgentText } from "@/components/ui/agent-text";
import { Button } from "@/components/ui/button";
import { FormDialog } from "@/components/ui/dialog";
import { ReasonField } from "@/components/ui/field";
import { oneLine } from "@/components/ui/one-line";
import type { CaseSummaryView } from "@/lib/client/views/cases";

export function isUnspent({ status, capabilityState }: CaseSummaryView): boolean {
  return status === "allowed" && (capabilityState === null || capabilityState === "issued");
}

/** Nothing, unless there is something to revoke and this person may. */
export function RevokeDialog({ summary }: { summary: CaseSummaryView }): ReactNode {
  if (!useMe().may("halt") || !isUnspent(summary)) return null;
  return (
    <FormDialog
      trigger={<Button look="stop">Revoke…</Button>}
      title="Revoke this capability"
      lead="The action will not run, unless the agent has redeemed it by the time you confirm."
      submit="Revoke"
      look="stop"
      act={(field) => client.call("revokeCapability", { id: summary.id, body: { reason: field("reason") } })}
    >
      <AgentText className="text-sm font-medium" text={oneLine(summary.says)} />
      <ReasonField hint="Recorded in the ledger." />
    </FormDialog>
  );
}
