import { usePathname, useSearchParams } from "next/navigation";
import { useState, type ReactNode } from "react";
import { useServerNow } from "@/components/api/clock";
import { AgentText } from "@/components/ui/agent-text";
import { TextField } from "@/components/ui/field";
import { LinkTabs } from "@/components/ui/link-tabs";
import { Notice } from "@/components/ui/notice";
import { DAY_MS, shifted } from "@/lib/base/time";
import { periodSchema } from "@/lib/client/routes/overview";
import { PERIODS, rangeOf, type Period } from "@/lib/client/routes/search-filter";

export type Range = { from?: string; to?: string };

/** This page's address with some parameters changed. An empty value removes one. */
export function useHref(): (change: Record<string, string | undefined>) => string {
  const [path, present] = [usePathname(), useSearchParams()];
  return (change) => {
    const merged = Object.entries({ ...Object.fromEntries(present), ...change });
    return `${path}?${new URLSearchParams(merged.flatMap(([name, value]) => (value ? [[name, value]] : []))).toString()}`;
  };
}

/** The period in the address, with the means to change it. Where the address names none, it is the last 7 days. */
export function InPeriod({ children }: { children: (range: Range) => ReactNode }): ReactNode {
  const [query, now, href] = [useSearchParams(), useServerNow(), useHref()];
  const given = Object.entries({ from: query.get("from"), to: query.get("to") }).filter(([, value]) => value);
  const { data: range, error } = periodSchema.safeParse(
    given.length > 0 ? Object.fromEntries(given) : rangeOf("last-7-days", now),
  );
  const isBackwards = range?.from && range.to && range.from >= range.to;
  const tabs = Object.entries(PERIODS).map(([period, label]) => {
    const { from, to } = rangeOf(period as Period, now);
    return { label, href: href({ from, to }), current: from === range?.from && to === range.to };
  });
  const choose = (change: Range): void => history.pushState(null, "", href({ ...range, ...change }));
  return (
    <>
      <div className="-mt-4 flex flex-wrap items-end justify-between gap-3">
        <LinkTabs label="Period" tabs={tabs} />
        <div className="grid grid-cols-2 gap-3 max-sm:w-full">
          <Day label="From" time={range?.from} onPick={(from) => choose({ from })} />
          <Day
            label="Through"
            time={range?.to && shifted(range.to, -1)}
            onPick={(day) => choose({ to: shifted(day, DAY_MS) })}
          />
        </div>
      </div>
      {range && !isBackwards ? (
        children(range)
      ) : (
        <Notice tone="stop" role="alert">
          <AgentText text={error ? `${error.issues[0]?.message ?? ""}.` : "The period ends before it begins."} /> Choose
          another period.
        </Notice>
      )}
    </>
  );
}

/** A day applies once it is whole. A year that is still being typed is not. */
function Day({ label, time, onPick }: { label: string; time?: string; onPick: (start: string) => void }): ReactNode {
  const [draft, setDraft] = useState<string>();
  return (
    <div>
      <TextField
        label={label}
        type="date"
        min="2000-01-01"
        max="9998-12-31"
        value={draft ?? time?.slice(0, 10) ?? ""}
        onBlur={() => setDraft(undefined)}
        onChange={({ target: { value, validity } }) => {
          setDraft(value);
          if (value && validity.valid) onPick(`${value}T00:00:00.000Z`);
        }}
      />
    </div>
  );
}
