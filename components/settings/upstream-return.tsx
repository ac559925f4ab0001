"use client";

import Link from "next/link";
import { useRouter, useSearchParams } from "next/navigation";
import { useEffect, useRef, type ReactNode } from "react";
import { client } from "@/components/api/client";
import { useAct } from "@/components/api/queries";
import { Page } from "@/components/ui/layout";
import { Failure } from "@/components/ui/states";

const AGENTS = "/settings?tab=agents";

/** Where a provider sends the person back. The session's cookie does not come with that visit, so the page posts. */
export function UpstreamReturn(): ReactNode {
  const [query, router] = [useSearchParams(), useRouter()];
  const sent = useRef(false);
  const { mutate, error } = useAct(async () => {
    const [state, code, iss, error] = ["state", "code", "iss", "error"].map((name) => query.get(name) || undefined);
    const [id] = state?.split(".") ?? [];
    if (!state || !id) throw new Error("This address holds no answer from a provider.");
    await client.call("finishUpstreamSignIn", { id, body: { state, code, iss, error } });
    router.replace(AGENTS);
  });
  useEffect(() => {
    if (!sent.current) mutate();
    sent.current = true;
  }, [mutate]);
  return (
    <Page title="Sign in to a hosted server" lead={error ? "Nothing has changed." : "Finishing the sign-in."}>
      <Failure error={error} />
      {error && (
        <Link href={AGENTS} className="text-sm underline">
          Back to Settings
        </Link>
      )}
    </Page>
  );
}
