import { Plus } from "lucide-react";
import type { ReactNode } from "react";
import { client } from "@/components/api/client";
import { useAct, useAnswer } from "@/components/api/queries";
import { useMe } from "@/components/session/session";
import { AgentText } from "@/components/ui/agent-text";
import { Button } from "@/components/ui/button";
import { FormDialog, type Opener } from "@/components/ui/dialog";
import { Choice, Choices } from "@/components/ui/field";
import { Section } from "@/components/ui/layout";
import { Failure } from "@/components/ui/states";
import { TimeLeft } from "@/components/ui/time";
import { KIND_TITLES } from "@/components/ui/wording";
import { isScoped } from "@/lib/authority/routing";
import { invite } from "@/lib/client/signing";
import { personKindSchema, type PersonKind } from "@/lib/schema/person";
import { names } from "@/lib/base/text";
import { GroupsField, groupsFrom } from "./groups-field";
import { IssuedCode } from "./issued-code";

const DUTIES: Record<PersonKind, string> = {
  member: "Connects their own agents, and clears their ordinary holds.",
  approver: "Approves or rejects held actions, and can halt.",
  auditor: "Reads and exports everything. Signs no case.",
  security: "Halts, retracts halts, and signs for the governance quorum.",
  owner: "Can do all that the others can.",
};

export function Invitations(): ReactNode {
  const me = useMe();
  const invitations = useAnswer("listPeople").data?.invitations;
  const withdrawal = useAct((id: string) => client.call("withdrawInvitation", { id }));
  if (!invitations || isScoped(me)) return null;
  return (
    <Section
      title="Invitations"
      lead="Each lets one person join. A critical action needs two different people."
      actions={
        me.may("govern") && (
          <Invite
            trigger={
              <Button>
                <Plus />
                Invite someone
              </Button>
            }
          />
        )
      }
    >
      <Failure error={withdrawal.error} />
      <ul className="card divide-y text-sm">
        {invitations.length === 0 && <li className="px-4 py-3 text-muted">No invitation is open.</li>}
        {invitations.map(({ id, as, groups = [], person, by, expiresAt }) => (
          <li key={id} className="flex min-h-11 flex-wrap items-center gap-x-4 px-4 py-2">
            <span className="min-w-0 flex-1 basis-48">
              <AgentText className="font-medium" text={person ? `Another key for ${person.name}` : KIND_TITLES[as]} />
              {groups.length > 0 && <AgentText text={` in ${groups.join(", ")}`} />}
              {!person && <AgentText className="text-muted" text={`, invited by ${names(by)}`} />}
            </span>
            {expiresAt && <TimeLeft until={expiresAt} />}
            {me.may("govern") && (
              <Button look="quiet" size="small" className="-mr-2 ml-auto" onClick={() => withdrawal.mutate(id)}>
                Withdraw
              </Button>
            )}
          </li>
        ))}
      </ul>
    </Section>
  );
}

export function Invite(opener: Opener): ReactNode {
  const me = useMe();
  const kinds = personKindSchema.options.filter((kind) => kind !== "owner" || me.kind === "owner");
  return (
    <FormDialog
      {...opener}
      title="Invite someone"
      lead="You sign a one-time code, and the code signs their key. Send it by a channel that you trust."
      submit="Sign the invitation"
      act={(field) =>
        invite(me.signatory, { as: personKindSchema.parse(field("as")), groups: groupsFrom(field("groups")) })
      }
      outcome={(issued) => <IssuedCode {...issued} name="YOUR_NAME" />}
    >
      <Choices legend="They join as">
        {kinds.map((kind) => (
          <Choice
            key={kind}
            type="radio"
            name="as"
            value={kind}
            defaultChecked={kind === "approver"}
            label={KIND_TITLES[kind]}
            hint={DUTIES[kind]}
          />
        ))}
      </Choices>
      <GroupsField />
    </FormDialog>
  );
}
