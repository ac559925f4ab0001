import { Download, ShieldCheck } from "lucide-react";
import type { ComponentProps, ReactNode } from "react";
import { useMe } from "@/components/session/session";
import { buttonClass } from "@/components/ui/button";
import { pathOf } from "@/lib/client/client";
import { bundleOf, type CaseFilter } from "@/lib/client/routes/search-filter";
import { FILTER_LABELS, readSearch } from "./address";

const csvHref = (query: CaseFilter): string => pathOf("exportCases", { query });
const bundleHref = (filter: CaseFilter): string => pathOf("exportBundle", { query: bundleOf(filter).query });
const verifyHref = (filter: CaseFilter): string =>
  `/verify?${new URLSearchParams(bundleOf(filter).query).toString() || "all"}`;

/** What an auditor leaves with. */
export function Downloads({ filter }: { filter: CaseFilter }): ReactNode {
  const { ignored } = bundleOf(filter);
  const labels = new Intl.ListFormat("en-GB").format(ignored.map((name) => FILTER_LABELS[name]));
  // What was just typed applies on leaving its field, which a tap may not do. The address then knows it before the page.
  const linkTo = (hrefOf: (filter: CaseFilter) => string): ComponentProps<"a"> => ({
    href: hrefOf(filter),
    onClick(event) {
      if (document.activeElement instanceof HTMLInputElement) document.activeElement.blur();
      const latest = readSearch(new URLSearchParams(location.search)).filter;
      if (latest) event.currentTarget.setAttribute("href", hrefOf(latest));
      else event.preventDefault();
    },
  });
  const csv = (
    <a {...linkTo(csvHref)} download className={buttonClass()}>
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
      <a {...linkTo(bundleHref)} download className={buttonClass()}>
        <Download />
        Download the bundle
      </a>
      <a {...linkTo(verifyHref)} className={buttonClass("primary")}>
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
