"use client";

import { BellOff, ChevronRight } from "lucide-react";
import { useSearchParams } from "next/navigation";
import { useState, type ReactNode } from "react";
import { useCounted } from "@/components/api/queries";
import { InPeriod, useHref, type Range } from "@/components/overview/period";
import { searchHref } from "@/components/search/address";
import { AgentText } from "@/components/ui/agent-text";
import { Page } from "@/components/ui/layout";
import { Link } from "@/components/ui/link";
import { LongText } from "@/components/ui/long-text";
import { Empty, Loaded } from "@/components/ui/states";
import { count } from "@/lib/base/text";
import { describeWait } from "@/lib/client/figure-wording";
import type { InterruptionView } from "@/lib/client/views/overview";
import type { Figure } from "@/lib/schema/records/figures";
import { Suggestions } from "./suggestions";

export function Interruptions(): ReactNode {
  return (
    <Page title="Interruptions" lead="What were people asked most, and what could safely stop asking?">
      <InPeriod>{(range) => <Period key={JSON.stringify(range)} range={range} />}</InPeriod>
    </Page>
  );
}

function Period({ range }: { range: Range }): ReactNode {
  return (
    <Loaded query={useCounted("listInterruptions", { query: range })}>
      {({ interruptions, more }) =>
        interruptions.length === 0 ? (
          <div className="card">
            <Empty icon={BellOff} title="Nobody was asked anything in this period">
              Holds that are put to a person show here. Notes, waived holds and the demo do not.
            </Empty>
          </div>
        ) : (
          <>
            <Ranking {...{ interruptions, range }} />
            {more && <p className="-mt-4 text-sm text-muted">These are the {interruptions.length} most asked.</p>}
          </>
        )
      }
    </Loaded>
  );
}

function Ranking({ interruptions, range }: { interruptions: InterruptionView[]; range: Range }): ReactNode {
  // The top row stays open if another overtakes it, since someone may be signing there.
  const [first] = useState(interruptions[0]?.operation);
  const open = useSearchParams().get("held") ?? first;
  const most = interruptions[0]?.questions ?? 1;
  return (
    <ol aria-label="Interruptions" className="card divide-y">
      {interruptions.map((one) => (
        <Row key={one.operation} interruption={one} isOpen={one.operation === open} {...{ range, most }} />
      ))}
    </ol>
  );
}

type RowProps = { interruption: InterruptionView; isOpen: boolean; range: Range; most: number };

function Row({ interruption, isOpen, range, most }: RowProps): ReactNode {
  const { operation, questions, approved, rejected, answerMs, latest } = interruption;
  const href = useHref();
  const cases = (figure: Figure, text: string): ReactNode => (
    <Link className="link tabular-nums" href={searchHref({ ...range, held: operation, figure })}>
      {text}
    </Link>
  );
  return (
    <li className="flex flex-col gap-4 px-4 py-3 text-sm">
      <div className="grid gap-x-6 gap-y-2 sm:grid-cols-[minmax(0,1fr)_17rem]">
        <div className="min-w-0">
          <h2 className="font-semibold wrap-anywhere">
            <Link
              href={href({ held: operation })}
              scroll={false}
              aria-current={isOpen || undefined}
              className="flex w-fit items-center gap-1 hover:underline"
            >
              <ChevronRight className={`size-3.5 text-muted ${isOpen ? "rotate-90" : ""}`} />
              <AgentText text={operation} />
            </Link>
          </h2>
          <p className="mt-0.5 pl-4.5 text-muted">
            <Link href={`/cases/${latest.id}`} className="link">
              The latest
            </Link>
            {latest.rules.length > 0 && (
              <AgentText
                text={`, held by the ${latest.rules.length > 1 ? "rules" : "rule"} ${latest.rules.join(", ")}`}
              />
            )}
            : <LongText text={latest.says} chars={160} lines={2} />
          </p>
        </div>
        <div className="flex flex-col gap-1 max-sm:pl-4.5">
          <p className="font-medium">{cases("questions", count(questions, "question"))}</p>
          <span className="h-1 min-w-1 rounded-full bg-muted" style={{ width: `${(100 * questions) / most}%` }} />
          <p className="flex flex-wrap gap-x-3 text-xs leading-6 text-muted">
            {cases("approved", `${approved.toLocaleString("en")} approved`)}
            {cases("rejected", `${rejected.toLocaleString("en")} rejected`)}
            {answerMs !== null && cases("answered", `${describeWait(answerMs)} to answer`)}
          </p>
        </div>
      </div>
      {isOpen && <Suggestions held={operation} />}
    </li>
  );
}
