"use client";

import { Download } from "lucide-react";
import Link from "next/link";
import { useSearchParams } from "next/navigation";
import type { ReactNode } from "react";
import { useAnswer } from "@/components/api/queries";
import { buttonClass } from "@/components/ui/button";
import { RowKeyHints } from "@/components/ui/key-hints";
import { Page, Section } from "@/components/ui/layout";
import { count } from "@/components/ui/wording";
import { pathOf } from "@/lib/client/client";
import { Chain } from "./chain";
import { Checkpoints } from "./checkpoints";
import { EntryDetail } from "./entry-detail";

const wholeNumber = (text: string | null): number | undefined =>
  text !== null && /^\d{1,15}$/.test(text) ? Number(text) : undefined;

export function Ledger(): ReactNode {
  const search = useSearchParams();
  const before = wholeNumber(search.get("before"));
  const size = useAnswer("listEntries", { query: { limit: 1 } }).data?.size;
  const chosen = wholeNumber(search.get("entry"));
  const shown = chosen ?? (size === undefined ? undefined : size - 1);

  const actions = (
    <a href={pathOf("exportBundle")} download="ledger.jsonl" className={buttonClass()}>
      <Download />
      Download the bundle
    </a>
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
      <div className="grid grid-cols-[minmax(0,1fr)] items-start gap-8 lg:grid-cols-[minmax(0,2fr)_minmax(0,3fr)]">
        <Section title="Chain" actions={before !== undefined && before < (size ?? 0) ? newest : <RowKeyHints />}>
          <Chain key={before} before={before} chosen={shown} />
        </Section>
        {shown !== undefined && <EntryDetail seq={shown} />}
      </div>
      <Checkpoints />
    </Page>
  );
}
