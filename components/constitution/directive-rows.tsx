import { Ban, Check } from "lucide-react";
import type { ReactNode } from "react";
import { client } from "@/components/api/client";
import { useMe } from "@/components/session/session";
import { AgentText } from "@/components/ui/agent-text";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { FormDialog } from "@/components/ui/dialog";
import { LongText } from "@/components/ui/long-text";
import { TimeLeft } from "@/components/ui/time";
import type { PermitView } from "@/lib/client/views/governance";
import type { Directive } from "@/lib/schema/origin";
import { names } from "@/lib/base/text";

type RowProps = { directive: Omit<Directive, "tier">; whose: string; children?: ReactNode };

export function DirectiveRow({ directive: { effect, tool, target, because }, whose, children }: RowProps): ReactNode {
  return (
    <div className="flex flex-wrap items-start gap-x-2 gap-y-1 leading-5.5">
      <span className="flex w-17">
        {effect === "permit" ? (
          <Badge tone="good" icon={Check}>
            Permit
          </Badge>
        ) : (
          <Badge tone="stop" icon={Ban}>
            Forbid
          </Badge>
        )}
      </span>
      <p className="min-w-0 flex-1 basis-64">
        <span className="font-mono text-xs font-medium">
          <LongText text={target} chars={200} />
        </span>{" "}
        <AgentText className="text-muted" text={`to ${tool === "*" ? "every tool" : tool}, ${whose}`} />
        {because && (
          <span className="block text-muted">
            <LongText text={because} chars={300} />
          </span>
        )}
      </p>
      {children}
    </div>
  );
}

export function PermitRow({ permit }: { permit: PermitView }): ReactNode {
  const { id, role, tool, target, run, reason, by, expiresAt } = permit;
  const me = useMe();
  const whose = `for the role ${role} in ${run ?? "any run"}`;
  return (
    <DirectiveRow
      directive={{ effect: "permit", tool, target, because: reason }}
      whose={`${whose}, signed by ${names(by)}`}
    >
      <TimeLeft until={expiresAt} />
      {me.haltsAll && (
        <FormDialog
          trigger={
            <Button look="stop" size="small" className="-my-0.5 ml-2">
              Revoke…
            </Button>
          }
          title="Revoke this permit"
          lead={<LongText text={`${target} will no longer be vouched for, ${whose}.`} />}
          submit="Revoke"
          look="stop"
          act={() => client.call("revokePermit", { id })}
        />
      )}
    </DirectiveRow>
  );
}
