import type { ReactNode } from "react";
import { useAnswer } from "@/components/api/queries";
import { AgentText } from "@/components/ui/agent-text";
import { Link } from "@/components/ui/link";
import { LongText } from "@/components/ui/long-text";
import { Failure } from "@/components/ui/states";
import { describeUses } from "@/lib/authority/waiver-wording";
import { names } from "@/lib/base/text";
import { partOf } from "@/lib/schema/halt";
import { PARTS } from "@/lib/schema/halt-wording";

// What settled a case from outside it.

export function WaiversOfCase({ ids }: { ids: string[] }): ReactNode {
  const { data, error, refetch } = useAnswer("listWaivers");
  if (!data) return <Failure error={error} retry={refetch} />;
  return data.waivers
    .filter(({ id }) => ids.includes(id))
    .map(({ id, caveat, by, reason, uses, used, status, loss }) => (
      <blockquote key={id} className="border-l-2 border-edge pl-3 text-sm text-muted">
        <AgentText text={caveat ? "An HMAC waiver, the weaker kind: " : `${names(by)}: `} />
        <LongText text={reason} chars={200} prose />
        <Link href="/constitution?tab=waivers" className="link mt-1 block w-fit text-ink">
          See the waiver (
          {status === "live" ? describeUses({ status, uses, used }).toLowerCase() : loss ? "void" : status})
        </Link>
      </blockquote>
    ));
}

export function HaltsOfCase({ id }: { id: string }): ReactNode {
  const { data, error, refetch } = useAnswer("listHaltsOfCase", { id });
  if (!data) return <Failure error={error} retry={refetch} />;
  return data.halts.map(({ id: halt, scope, retracted }) => {
    const only = partOf(scope);
    return (
      <div key={halt} className="flex flex-col gap-1 text-sm">
        {only && !retracted && (
          <p className="text-muted">
            The halt stops only {PARTS[only].stopped}. {PARTS[only].goesOn}
          </p>
        )}
        <Link href={`/halts/${halt}`} className="link w-fit font-medium">
          Open the halt{retracted && " (since retracted)"}
        </Link>
      </div>
    );
  });
}
