import { Eye, TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";
import { useMe } from "@/components/session/session";
import { AgentText } from "@/components/ui/agent-text";
import { Badge } from "@/components/ui/badge";
import { Detail, Details } from "@/components/ui/layout";
import { Link } from "@/components/ui/link";
import { LongText } from "@/components/ui/long-text";
import { count } from "@/lib/base/text";
import { grantsEverything, standingOf, toolsOf, type RoleUse } from "@/components/charts/grant-cells";
import type { ConstitutionView } from "@/lib/client/views/constitution";
import { Routing } from "./routing";

function Names({ list, none }: { list: string[]; none: string }): ReactNode {
  if (list.length === 0) return none;
  return (
    <span className="font-mono text-xs">
      <LongText text={list.join(", ")} chars={300} />
    </span>
  );
}

export function Manifest({ role, constitution }: { role: RoleUse; constitution: ConstitutionView }): ReactNode {
  const { seesEverything } = useMe();
  const { name, grants, except, scope, mode, directives, used } = role;
  const granted = toolsOf([role]).filter((tool) => standingOf(role, tool) === "granted");
  return (
    <div className="card flex flex-col gap-2 px-4 py-3">
      <h3 className="flex flex-wrap items-center gap-2 font-medium">
        <AgentText className="mr-auto min-w-0 max-sm:w-full" text={name} />
        {grantsEverything(role) && (
          <Badge tone="wait" icon={TriangleAlert}>
            Granted everything
          </Badge>
        )}
        {mode === "observe" && (
          <Badge tone="wait" icon={Eye}>
            Only observed
          </Badge>
        )}
      </h3>
      {mode === "observe" && (
        <p className="text-sm">
          Its verdicts are recorded and not enforced. Standing halts and the host’s forbids still bind it.
        </p>
      )}
      <Details>
        <Detail label="Grants">
          {grantsEverything(role) ? (
            "Everything (*), tools added later included"
          ) : (
            <Names list={grants} none="Nothing" />
          )}
        </Detail>
        {except.length > 0 && (
          <Detail label="Except">
            <Names list={except} none="" />
          </Detail>
        )}
        <Detail label="Scope">{scope ? <Names list={scope} none="Nothing" /> : "Not limited"}</Detail>
        {directives.length > 0 && (
          <Detail label="Tier 4">
            <Link href="/constitution?tab=tiers" className="link">
              {count(directives.length, "directive")}
            </Link>
          </Detail>
        )}
        <Routing name={name} constitution={constitution} />
        {seesEverything && granted.length > 0 && (
          <Detail label="Has used">
            {granted.filter((tool) => used.has(tool)).length} of {count(granted.length, "granted tool")}
          </Detail>
        )}
      </Details>
    </div>
  );
}
