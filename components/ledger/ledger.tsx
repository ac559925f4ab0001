"use client";

import { Download, ShieldCheck } from "lucide-react";
import Link from "next/link";
import { useRouter, useSearchParams } from "next/navigation";
import type { ReactNode } from "react";
import { useAnswer, usePages } from "@/components/api/queries";
import { Button, buttonClass } from "@/components/ui/button";
import { RowKeyHints } from "@/components/ui/key-hints";
import { Page, Section } from "@/components/ui/layout";
import { Checks } from "@/components/verify/checks";
import { Progress } from "@/components/verify/progress";
import { TAMPER_HREF, WHOLE_LEDGER_HREF } from "@/components/verify/request";
import { useVerification } from "@/components/verify/verification";
import { pathOf } from "@/lib/client/client";
import { count } from "@/lib/encoding/count";
import { brokenEntry } from "@/lib/report/wording";
import { Chain } from "./chain";
import { Checkpoints } from "./checkpoints";
import { EntryDetail } from "./entry-detail";
import { entryHref } from "./entry-href";
import { EntrySearch } from "./entry-search";
import { hrefOf, viewIn } from "./view";
import { recall } from "./witness/memory";
import { Remembered } from "./witness/remembered";

export function Ledger(): ReactNode {
  const view = viewIn(useSearchParams());
  const { before, filter } = view;
  const chain = usePages("listEntries", { ...filter, cursor: before?.toString() });
  const size = useAnswer("listEntries", { query: { limit: 1 } }).data?.size;
  const shown = view.entry ?? chain.data?.pages[0]?.entries[0]?.entry.seq;

  const router = useRouter();
  const verification = useVerification(({ report }) => {
    const seq = brokenEntry(report);
    if (seq !== undefined) router.replace(entryHref(seq), { scroll: false });
  });
  const report = verification.outcome?.report;
  const verify = (): void => verification.start({ source: {}, trust: { since: recall().kept?.note }, keep: false });

  const selection = filter.case ? { case: filter.case } : filter.run ? { run: filter.run } : undefined;
  const actions = (
    <>
      <a href={pathOf("exportBundle", { query: selection })} download className={buttonClass()}>
        <Download />
        Download the {selection && (filter.case ? "case’s " : "run’s ")}bundle
      </a>
      <Button look="primary" busy={!!verification.progress} onClick={verify}>
        <ShieldCheck />
        Verify in this browser
      </Button>
    </>
  );
  const lead = (
    <>
      {size === undefined ? "Entries" : count(size, "entry", "entries")}, each bound by hash to the one before it.{" "}
      <Link href={TAMPER_HREF} prefetch={false} className="link">
        Try tampering with a copy
      </Link>
    </>
  );
  const newest = (
    <Link href={hrefOf({ ...view, before: undefined })} className="link text-sm">
      Back to the newest
    </Link>
  );
  return (
    <Page title="Ledger" lead={lead} actions={actions}>
      <Progress verification={verification} />
      {report && (
        <Checks report={report}>
          This page came from the server that is being checked. For a check that does not trust it, download the bundle
          and run <code className="font-mono">countersign verify</code> with keys that you kept.{" "}
          <Link href={WHOLE_LEDGER_HREF} prefetch={false} className="link">
            Make a report
          </Link>
        </Checks>
      )}
      {size !== undefined && <EntrySearch key={hrefOf({ filter })} filter={filter} size={size} />}
      <div className="grid grid-cols-[minmax(0,1fr)] items-start gap-8 lg:grid-cols-[minmax(0,2fr)_minmax(0,3fr)]">
        <Section title="Chain" actions={before !== undefined && before < (size ?? 0) ? newest : <RowKeyHints />}>
          <Chain
            key={hrefOf({ before, filter })}
            chain={chain}
            view={view}
            chosen={shown}
            brokenAt={report && brokenEntry(report)}
          />
        </Section>
        {shown !== undefined && <EntryDetail seq={shown} />}
      </div>
      <Remembered />
      <Checkpoints />
    </Page>
  );
}
