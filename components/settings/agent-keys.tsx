import { Plus } from "lucide-react";
import type { ReactNode } from "react";
import { client } from "@/components/api/client";
import { useAnswer } from "@/components/api/queries";
import { useMe } from "@/components/session/session";
import { AgentText } from "@/components/ui/agent-text";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { Capped } from "@/components/ui/capped";
import { FormDialog } from "@/components/ui/dialog";
import { Hash } from "@/components/ui/hash";
import { Section } from "@/components/ui/layout";
import { Loaded } from "@/components/ui/states";
import { DemoBadge } from "@/components/ui/status-badge";
import { Ago } from "@/components/ui/time";
import type { AgentView } from "@/lib/client/views/people";
import { CreateAgentKey } from "./create-agent-key";

export function AgentKeys(): ReactNode {
  const me = useMe();
  return (
    <Section
      title="Agent keys"
      lead="A key fixes its agent’s role. It can propose actions, and can never sign."
      actions={
        me.may("connect") && (
          <CreateAgentKey
            trigger={
              <Button look="primary">
                <Plus />
                Create a key
              </Button>
            }
          />
        )
      }
    >
      <Loaded query={useAnswer("listAgents")}>
        {({ agents }) => (
          <div className="card divide-y overflow-hidden text-sm">
            {agents.length === 0 && (
              <p className="px-4 py-3 text-muted">No agent has a key yet. Create one to connect it.</p>
            )}
            <Capped items={agents} first={20} noun="key">
              {(agent) => <AgentRow key={agent.id} agent={agent} />}
            </Capped>
          </div>
        )}
      </Loaded>
    </Section>
  );
}

function AgentRow({
  agent: { id, label, role, owner, shared, untrusted, workspace, demo, revoked, time },
}: {
  agent: AgentView;
}): ReactNode {
  const me = useMe();
  return (
    <div className="flex flex-wrap items-center gap-x-4 gap-y-1 px-4 py-2.5 text-muted">
      <div className="min-w-0 flex-1 basis-64">
        <p className="flex flex-wrap items-center gap-2">
          <AgentText className="min-w-0 font-medium text-ink" text={label} />
          {demo && <DemoBadge />}
          {shared && !demo && <Badge>Shared</Badge>}
          {untrusted && <Badge>Untrusted</Badge>}
        </p>
        <AgentText
          text={`${shared ? `${owner.name} answers for it` : `${owner.name}’s own`}. Role ${role}${workspace === null ? "" : `, in ${workspace}`}`}
        />
      </div>
      <Hash value={id} label="agent id" />
      <span className="text-right sm:w-20">
        <Ago time={time} />
      </span>
      <span className="ml-auto flex justify-end sm:w-16">
        {revoked && <Badge tone="stop">Revoked</Badge>}
        {!revoked && me.may("halt") && (
          <FormDialog
            trigger={
              <Button look="quiet" size="small" className="-mr-2">
                Revoke…
              </Button>
            }
            title="Revoke this agent key"
            lead={
              <AgentText
                text={`“${label}” stops working at once, with its open holds and unspent capabilities. This cannot be undone.`}
              />
            }
            submit="Revoke the key"
            look="stop"
            act={() => client.call("revokeAgent", { id })}
          />
        )}
      </span>
    </div>
  );
}
