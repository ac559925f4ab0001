import { ListFilter, X } from "lucide-react";
import { useState, type ReactNode } from "react";
import { useServerNow } from "@/components/api/clock";
import { useAnswer } from "@/components/api/queries";
import { useUsage } from "@/components/session/usage";
import { Button, buttonClass } from "@/components/ui/button";
import { Link } from "@/components/ui/link";
import { STATES } from "@/components/ui/status-badge";
import { visible } from "@/lib/base/text";
import { FILTER_NAMES, PERIODS, rangeOf, type Period } from "@/lib/client/routes/search-filter";
import { toolKindSchema } from "@/lib/schema/action";
import { stateNameSchema } from "@/lib/schema/case-state";
import { changeSearch, FILTER_LABELS, type Change } from "./address";
import { Instant, Picked, Typed } from "./filter-fields";

/** As the address has them, valid or not. */
type Given = { given: Change };

/** Filters that links set, and that have no field. */
const LINKED = ["run", "case", "status", "capability", "figure", "held"] as const;

export function Filters({ given }: Given): ReactNode {
  const [open, setOpen] = useState(false);
  const roles = useAnswer("getConstitution").data?.roles ?? [];
  const usage = useUsage().data;
  const agents = useAnswer("listAgents").data?.agents ?? [];
  const people = useAnswer("listPeople").data?.people ?? [];
  const tools = [...roles.flatMap((role) => role.described), ...(usage?.roles.flatMap((role) => role.tools) ?? [])];
  const everyone = people.map(({ id, name }): [string, string] => [id, visible(name)]);
  const groups = people.flatMap((person) => person.groups.map((name) => ({ name })));
  const set = FILTER_NAMES.filter((name) => given[name]);
  return (
    <search aria-label="Filters" className="flex flex-col gap-3">
      <div className="flex flex-wrap items-center gap-x-3 gap-y-2 text-sm">
        <Periods given={given} />
        <label className="flex h-7 cursor-pointer items-center gap-2 font-medium">
          <input
            type="checkbox"
            className="size-4 accent-ink"
            checked={given.destructive === "true"}
            onChange={({ target }) => changeSearch({ destructive: target.checked ? "true" : undefined })}
          />
          {FILTER_LABELS.destructive}
        </label>
        <Button size="small" className="sm:hidden" aria-expanded={open} onClick={() => setOpen(!open)}>
          <ListFilter />
          {open ? "Fewer filters" : "All filters"}
        </Button>
        {LINKED.filter((name) => given[name]).map((name) => (
          <Button key={name} size="small" className="max-w-full" onClick={() => changeSearch({ [name]: undefined })}>
            <span className="truncate">
              {FILTER_LABELS[name]}: {visible(given[name] ?? "")}
            </span>
            <X aria-label="Remove" role="img" />
          </Button>
        ))}
        {set.length > 0 && (
          <Link href="/search" className={`${buttonClass("quiet", "small")} sm:ml-auto`}>
            Clear {set.length === 1 ? "the filter" : `${set.length} filters`}
          </Link>
        )}
      </div>
      <div className="grid grid-cols-2 items-end gap-3 lg:grid-cols-6">
        <div className="col-span-2">
          <Typed name="text" given={given} placeholder="A path, a command, a reason, an id" />
        </div>
        <div className={open ? "contents" : "max-sm:hidden sm:contents"}>
          <Instant name="from" given={given} />
          <Instant name="to" given={given} />
          <Picked name="owner" given={given} options={everyone} />
          <Picked
            name="agent"
            given={given}
            options={agents.map(({ id, label, owner }) => [id, visible(`${label} (${owner.name})`)])}
          />
          <Typed name="project" given={given} />
          <Typed name="group" given={given} known={groups} />
          <Typed name="role" given={given} known={roles} />
          <Typed name="tool" given={given} known={tools} />
          <Picked name="kind" given={given} options={toolKindSchema.options.map((kind) => [kind, kind])} />
          <Picked name="state" given={given} options={stateNameSchema.options.map((id) => [id, STATES[id].label])} />
          <Typed name="rule" given={given} known={usage?.rules} />
          <Picked name="signer" given={given} options={everyone} />
        </div>
      </div>
    </search>
  );
}

function Periods({ given }: Given): ReactNode {
  const now = useServerNow();
  const periods: { label: string; from?: string; to?: string }[] = [
    { label: "All time" },
    ...Object.entries(PERIODS).map(([period, label]) => ({ label, ...rangeOf(period as Period, now) })),
  ];
  return (
    <div role="group" aria-label="Period" className="mr-3 flex flex-wrap gap-0.5">
      {periods.map(({ label, from, to }) => (
        <Button
          key={label}
          look="quiet"
          size="small"
          className="aria-pressed:bg-line/60 aria-pressed:text-ink"
          aria-pressed={from === given.from && to === given.to}
          onClick={() => changeSearch({ from, to })}
        >
          {label}
        </Button>
      ))}
    </div>
  );
}
