import type { ReactNode } from "react";
import { AgentText } from "@/components/ui/agent-text";
import { Link } from "@/components/ui/link";
import { Notice } from "@/components/ui/notice";
import { count } from "@/lib/base/text";
import type { HaltView } from "@/lib/client/views/governance";

/** Each halt takes a retraction of its own. */
export function OtherHalts({
  halt: { others, retracted },
}: {
  halt: Pick<HaltView, "others" | "retracted">;
}): ReactNode {
  if (others.length === 0) return null;
  return (
    <Notice tone="wait">
      The work {retracted ? "is still" : "will still be"} stopped by {count(others.length, "other halt")}:
      <ul>
        {others.map(({ id, title }) => (
          <li key={id}>
            <Link href={`/halts/${id}`} className="link">
              <AgentText text={title} />
            </Link>
          </li>
        ))}
      </ul>
    </Notice>
  );
}
