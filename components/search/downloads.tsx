import { Download, ShieldCheck } from "lucide-react";
import type { ReactNode } from "react";
import { useMe } from "@/components/session/session";
import { buttonClass } from "@/components/ui/button";
import { pathOf } from "@/lib/client/client";
import { bundleOf, type CaseFilter } from "@/lib/client/routes/search-filter";
import { FILTER_LABELS } from "./address";

/** What an auditor leaves with. */
export function Downloads({ filter }: { filter: CaseFilter }): ReactNode {
  const { query, ignored } = bundleOf(filter);
  const labels = new Intl.ListFormat("en-GB").format(ignored.map((name) => FILTER_LABELS[name]));
  const csv = (
    <a href={pathOf("exportCases", { query: filter })} download className={buttonClass()}>
      <Download />
      Download the CSV
    </a>
  );
  // A bundle holds all of governance, and the headers of other teams' cases.
  if (!useMe().seesEverything)
    return (
      <section aria-label="Downloads" className="flex">
        {csv}
      </section>
    );
  return (
    <section aria-label="Downloads" className="flex flex-wrap items-center gap-2">
      {csv}
      <a href={pathOf("exportBundle", { query })} download className={buttonClass()}>
        <Download />
        Download the bundle
      </a>
      <a href={`/verify?${new URLSearchParams(query).toString() || "all"}`} className={buttonClass("primary")}>
        <ShieldCheck />
        Verify the bundle
      </a>
      <p className="flex-1 basis-72 text-sm text-muted lg:pl-2">
        {ignored.length > 0 ? (
          <>
            <span className="font-medium text-ink">The bundle ignores {labels}</span>, so it may hold more cases than
            this search finds. The CSV applies every filter.
          </>
        ) : (
          "A bundle holds these cases’ evidence, for anyone to check without this server."
        )}
      </p>
    </section>
  );
}
