import type { ReactNode } from "react";
import { entryHref } from "@/components/ui/hrefs";
import { Link } from "@/components/ui/link";
import { useMe } from "./session";

/** An entry's number, which leads to the ledger for those who may read it. */
export function EntryLink({ seq }: { seq: number }): ReactNode {
  if (!useMe().seesEverything) return `entry ${seq}`;
  return (
    <Link href={entryHref(seq)} className="link">
      entry {seq}
    </Link>
  );
}
