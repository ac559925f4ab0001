import { ChevronsUp } from "lucide-react";
import type { ReactNode } from "react";
import { useServerNow } from "@/components/api/clock";
import type { CaseSummaryView } from "@/lib/client/views/cases";
import { Ago } from "./time";
import { duration } from "./wording";

const groups = new Intl.ListFormat("en-GB");

/** When a hold escalates or did, and to whom. */
export function Escalations({ of: { escalations } }: { of: CaseSummaryView }): ReactNode {
  return escalations.map(({ at, to, done }) => (
    <span key={at} className={`flex gap-1.5 text-sm ${done ? "text-wait" : "text-muted"}`}>
      <ChevronsUp className="mt-0.5" />
      <span className="min-w-0 wrap-anywhere">
        {done ? "Escalated" : "Escalates"} to {groups.format(to)} {done ? <Ago time={at} /> : <Soon time={at} />}
      </span>
    </span>
  ));
}

function Soon({ time }: { time: string }): ReactNode {
  const left = Date.parse(time) - useServerNow();
  return <time dateTime={time}>{left >= 1000 ? `in ${duration(left)}` : "now"}</time>;
}
