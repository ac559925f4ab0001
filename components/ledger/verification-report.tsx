import { CircleCheck, CircleX } from "lucide-react";
import type { ReactNode } from "react";
import { AgentText } from "@/components/ui/agent-text";
import { count } from "@/components/ui/wording";
import type { Report } from "@/lib/ledger/verify";

export function VerificationProgress({ entries, total }: { entries: number; total: number }): ReactNode {
  return (
    <div className="card flex flex-col gap-2 px-4 py-3 text-sm">
      <p className="tabular-nums">
        {total === 0
          ? "Fetching the bundle…"
          : `Verified ${entries.toLocaleString("en")} of ${count(total, "entry", "entries")}…`}
      </p>
      <div
        role="progressbar"
        aria-label="Verification"
        aria-valuenow={entries}
        aria-valuemax={total}
        className="h-1.5 overflow-hidden rounded-full bg-line"
      >
        <div className="h-full bg-ink" style={{ width: `${total === 0 ? 0 : (100 * entries) / total}%` }} />
      </div>
    </div>
  );
}

function verdictOf({ ok, entries, failure }: Report): string {
  if (ok) return `The record is whole: ${count(entries, "entry", "entries")} verified.`;
  return failure?.seq === undefined ? "The record does not verify." : `The record breaks at entry ${failure.seq}.`;
}

export function VerificationReport({ report }: { report: Report }): ReactNode {
  // No key is pinned here, so those two checks prove nothing and earn no tick. The footnote says so.
  const checks = report.checks.filter(({ name, ok }) => !ok || (name !== "key" && name !== "owner"));
  return (
    <section aria-label="Verification" className="card overflow-hidden">
      <p role="alert" className={`border-b px-4 py-2.5 font-medium ${report.ok ? "bg-good-wash" : "bg-stop-wash"}`}>
        {verdictOf(report)}
      </p>
      <ul className="flex flex-col gap-1.5 px-4 py-3 text-sm">
        {checks.map(({ name, ok, says }) => {
          const Icon = ok ? CircleCheck : CircleX;
          return (
            <li key={name} className="flex gap-2">
              <Icon
                role="img"
                aria-label={ok ? "Passed" : "Failed"}
                className={`mt-0.5 ${ok ? "text-good" : "text-stop"}`}
              />
              <AgentText className="min-w-0" text={says} />
            </li>
          );
        })}
      </ul>
      <p className="border-t px-4 py-2.5 text-xs text-muted">
        This page and the keys came from the server that is being checked. For a check that does not trust it, download
        the bundle and run <code className="font-mono">countersign verify</code> with keys that you kept.
      </p>
    </section>
  );
}
