"use client";

import { useSearchParams } from "next/navigation";
import { useMemo, useState, type ReactNode } from "react";
import { useSession } from "@/components/session/session-gate";
import { SignIn } from "@/components/session/sign-in";
import { useDrop } from "@/components/ui/drop";
import { DropVeil } from "@/components/ui/drop-veil";
import { Page } from "@/components/ui/layout";
import { Link } from "@/components/ui/link";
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
      Check a bundle in this browser. A file that you choose is sent nowhere.{" "}
      <Link href="/" className="link">
        Back to the inbox
      </Link>
    </>
  );
  const check = <CheckBundle source={query ?? file} onPick={pick} />;
  return (
    <Page title="Verify" lead={lead} actions={<LinkTabs label="Views" tabs={tabs} />}>
      {files.length > 1 && <Notice tone="wait">Drop one bundle at a time.</Notice>}
      {isDemo ? <TamperDemo file={file} onPick={pick} /> : <SignedIn isNeeded={query !== undefined}>{check}</SignedIn>}
      {isDragging && <DropVeil>Drop to verify in this browser</DropVeil>}
    </Page>
  );
}

/** Only fetching a bundle takes an account. Signing in happens in place, so the link keeps its selection. */
function SignedIn({ isNeeded, children }: { isNeeded: boolean; children: ReactNode }): ReactNode {
  const session = useSession(isNeeded);
  if (!isNeeded || session.data) return children;
  return <Loaded query={session}>{() => <SignIn />}</Loaded>;
}
