"use client";

import { Download, ShieldCheck } from "lucide-react";
import Link from "next/link";
import { useRouter, useSearchParams } from "next/navigation";
import type { ReactNode } from "react";
import { useAnswer } from "@/components/api/queries";
import { Button, buttonClass } from "@/components/ui/button";
import { RowKeyHints } from "@/components/ui/key-hints";
import { Page, Section } from "@/components/ui/layout";
import { Failure } from "@/components/ui/states";
import { count } from "@/components/ui/wording";
import { pathOf } from "@/lib/client/client";
import { Chain } from "./chain";
import { Checkpoints } from "./checkpoints";
import { EntryDetail } from "./entry-detail";
import { entryHref } from "./entry-href";
import { useVerification } from "./verification";
import { VerificationProgress, VerificationReport } from "./verification-report";

const wholeNumber = (text: string | null): number | undefined =>
  text !== null && /^\d{1,15}$/.test(text) ? Number(text) : undefined;

export function Ledger(): ReactNode {
  const search = useSearchParams();
  const before = wholeNumber(search.get("before"));
  const size = useAnswer("listEntries", { query: { limit: 1 } }).data?.size;
  const chosen = wholeNumber(search.get("entry"));
  const shown = chosen ?? (size === undefined ? undefined : size - 1);

  const router = useRouter();
  const { start, progress, report, error } = useVerification((seq) =>
    router.replace(entryHref(seq), { scroll: false }),
  );

  const actions = (
    <>
      <a href={pathOf("exportBundle")} download="ledger.jsonl" className={buttonClass()}>
        <Download />
        Download the bundle
      </a>
      <Button look="primary" busy={!!progress} onClick={start}>
        <ShieldCheck />
        Verify in this browser
      </Button>
    </>
  );
  const newest = (
    <Link href={chosen === undefined ? "/ledger" : `/ledger?entry=${chosen}`} className="link text-sm">
      Back to the newest
    </Link>
  );
  return (
    <Page
      title="Ledger"
      lead={`${size === undefined ? "Entries" : count(size, "entry", "entries")}, each bound by hash to the one before it.`}
      actions={actions}
    >
      <Failure error={error} />
      {progress && <VerificationProgress {...progress} />}
      {report && <VerificationReport report={report} />}
      <div className="grid grid-cols-[minmax(0,1fr)] items-start gap-8 lg:grid-cols-[minmax(0,2fr)_minmax(0,3fr)]">
        <Section title="Chain" actions={before !== undefined && before < (size ?? 0) ? newest : <RowKeyHints />}>
          <Chain key={before} before={before} chosen={shown} brokenAt={report?.failure?.seq} />
        </Section>
        {shown !== undefined && <EntryDetail seq={shown} />}
      </div>
      <Checkpoints />
    </Page>
  );
}
