"use client";

import Link from "next/link";
import { useSearchParams } from "next/navigation";
import { useMemo, useState, type ReactNode } from "react";
import { useSession } from "@/components/session/session-gate";
import { SignIn } from "@/components/session/sign-in";
import { useDrop } from "@/components/ui/drop";
import { Page } from "@/components/ui/layout";
import { LinkTabs } from "@/components/ui/link-tabs";
import { Notice } from "@/components/ui/notice";
import { Loaded } from "@/components/ui/states";
import { CheckBundle } from "./check-bundle";
import { queryIn, TAMPER_HREF } from "./request";
import { TamperDemo } from "./tamper/demo";

export function Verify(): ReactNode {
  const search = useSearchParams();
  const query = useMemo(() => queryIn(search), [search]);
  const isDemo = search.get("demo") === "tamper";
  const [files, setFiles] = useState<File[]>([]);
  const file = files.length === 1 ? files[0] : undefined;

  function pick(picked: File[]): void {
    setFiles(picked);
    // Not the router, which would ask the server.
    if (query) history.replaceState(null, "", "/verify");
  }
  const isDragging = useDrop(pick);

  const tabs = [
    { label: "Check a bundle", href: "/verify", current: !isDemo },
    { label: "Tamper demo", href: TAMPER_HREF, current: isDemo },
  ];
  const lead = (
    <>
      Check an evidence bundle in this browser. A file that you choose is sent nowhere.{" "}
      <Link href="/ledger" prefetch={false} className="link">
        Go to the ledger
      </Link>
    </>
  );
  const check = <CheckBundle source={query ?? file} onPick={pick} />;
  return (
    <Page title="Verify" lead={lead} actions={<LinkTabs label="Views" tabs={tabs} />}>
      {files.length > 1 && <Notice tone="wait">Drop one bundle at a time.</Notice>}
      {isDemo ? <TamperDemo file={file} onPick={pick} /> : <SignedIn isNeeded={query !== undefined}>{check}</SignedIn>}
      {isDragging && (
        <p className="pointer-events-none fixed inset-3 z-20 grid place-items-center rounded-xl border-2 border-dashed border-muted bg-page/90 text-lg font-medium">
          Drop to verify in this browser
        </p>
      )}
    </Page>
  );
}

/** Only fetching a bundle takes an account. Signing in happens in place, so the link keeps its selection. */
function SignedIn({ isNeeded, children }: { isNeeded: boolean; children: ReactNode }): ReactNode {
  const session = useSession(isNeeded);
  if (!isNeeded || session.data) return children;
  return <Loaded query={session}>{() => <SignIn />}</Loaded>;
}
