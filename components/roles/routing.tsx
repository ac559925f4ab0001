import type { ReactNode } from "react";
import { AgentText } from "@/components/ui/agent-text";
import { Detail } from "@/components/ui/layout";
import { listed } from "@/lib/authority/routing";
import type { ConstitutionView } from "@/lib/client/views/constitution";
import { whoMay } from "@/lib/schema/person";

type Role = ConstitutionView["roles"][number];
type Rule = ConstitutionView["packs"][number]["rules"][number];

const named = (groups: string[]): string => (groups.length > 0 ? listed(groups) : "nobody");

function partsOf({ approvers, waivedBy, seenBy, selfApproval, escalate }: Role | Rule): string[] {
  return [
    approvers && `approved by ${named(approvers)}`,
    selfApproval === false && "never cleared by the agent’s owner",
    waivedBy && `waived by ${named(waivedBy)}`,
    escalate && `escalated to ${named(escalate.to)}`,
    seenBy && `seen by ${named(seenBy)}, and by no other team’s approvers`,
  ].filter((part) => typeof part === "string");
}

/** Rows for a role's details: who connects under it, and where it and its rules send a hold. */
export function Routing({ name, constitution }: { name: string; constitution: ConstitutionView }): ReactNode {
  const role = constitution.roles.find((one) => one.name === name);
  if (!role) return null;
  const { openTo } = role;
  const own = [...(role.approvers ? [] : ["approved by the agent’s own team"]), ...partsOf(role)];
  const routed = constitution.packs
    .flatMap(({ rules }) => rules)
    .filter((rule) => rule.binds.includes(name) && partsOf(rule).length > 0);
  return (
    <>
      <Detail label="Open to">
        <AgentText
          text={openTo.includes("*") ? "Everyone" : openTo.length > 0 ? listed(openTo) : `Only ${whoMay("govern")}`}
        />
      </Detail>
      <Detail label="Holds">
        <AgentText className="block first-letter:uppercase" text={own.join("; ")} />
        {routed.map((rule, index) => (
          <AgentText key={index} className="block" text={`By the rule ${rule.id}: ${partsOf(rule).join("; ")}`} />
        ))}
      </Detail>
    </>
  );
}
