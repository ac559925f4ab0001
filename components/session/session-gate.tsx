"use client";

import { useQuery, type UseQueryResult } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { client } from "@/components/api/client";
import { SESSION_KEY } from "@/components/api/query-provider";
import { PublicFrame, Sheet } from "@/components/shell/public-frame";
import { Failure, Loading } from "@/components/ui/states";
import type { SessionView } from "@/lib/client/views";
import { isRefusal } from "@/lib/errors";
import { SessionContext } from "./session";
import { SignIn } from "./sign-in";

async function readSession(): Promise<SessionView | null> {
  try {
    return await client.call("getSession");
  } catch (error) {
    if (isRefusal(error) && error.code === "unauthenticated") return null;
    throw error;
  }
}

/** Null when nobody is signed in. */
export function useSession(enabled = true): UseQueryResult<SessionView | null> {
  return useQuery({ queryKey: SESSION_KEY, queryFn: readSession, enabled });
}

/** Asks for sign-in in place, so that a link to a case still leads to that case. */
export function SessionGate({ children }: { children: ReactNode }): ReactNode {
  const { data: session, error, refetch } = useSession();
  if (session) return <SessionContext value={session}>{children}</SessionContext>;
  if (session === undefined && !error) return <Loading />;
  return (
    <PublicFrame>
      {session === null ? (
        <SignIn />
      ) : (
        <Sheet title="No connection" lead="Check that the server is running at this address.">
          <Failure error={error} retry={refetch} />
        </Sheet>
      )}
    </PublicFrame>
  );
}
