import type { ReactNode } from "react";
import { searchHref } from "@/components/search/address";
import { AgentText } from "@/components/ui/agent-text";
import { Link } from "@/components/ui/link";

type Props = { id: string; wide?: boolean; children: ReactNode };

/** A principle, a sentinel rule or a pack's rule, with a way to the cases in which a rule of its id fired. */
export function RuleRow({ id, wide = false, children }: Props): ReactNode {
  return (
    <div className="flex flex-wrap gap-x-4 gap-y-1 px-4 py-3 text-sm">
      <AgentText
        className={`font-mono text-xs leading-5.5 font-medium max-sm:flex-1 ${wide ? "sm:w-32" : "sm:w-9"}`}
        text={id}
      />
      <div className="flex min-w-0 flex-col gap-1 max-sm:order-last max-sm:w-full sm:flex-1">{children}</div>
      <p className="text-right text-xs leading-5.5 text-muted">
        <Link href={searchHref({ rule: id })} className="link">
          Find its cases
        </Link>
      </p>
    </div>
  );
}
