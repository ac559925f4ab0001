"use client";

import { useQuery, type UseQueryResult } from "@tanstack/react-query";
import { useEffect, useSyncExternalStore, type ReactNode } from "react";
import { client } from "@/components/api/client";
import { SESSION_KEY } from "@/components/api/query-provider";
import { PublicFrame, Sheet } from "@/components/frame/public-frame";
import { Failure, Loading } from "@/components/ui/states";
import { stored, storeIfAble } from "@/components/ui/storage";
import type { SessionView } from "@/lib/client/views/people";
import { isRefusal } from "@/lib/base/errors";
import { SessionContext } from "./session";
import { SignIn } from "./sign-in";

/** Scripts cannot see the session's cookie, so this says whether it is worth asking for. */
const WAS_SIGNED_IN = "was-signed-in";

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
  const query = useQuery({ queryKey: SESSION_KEY, queryFn: readSession, enabled });
  useEffect(() => {
    if (query.data !== undefined) storeIfAble(WAS_SIGNED_IN, String(query.data !== null));
  }, [query.data]);
  return query;
}

/** For a stranger it asks the server nothing. */
export function useKnownSession(): UseQueryResult<SessionView | null> {
  const wasSignedIn = useSyncExternalStore(
    () => () => undefined,
    () => stored(WAS_SIGNED_IN) === "true",
    () => false,
  );
  return useSession(wasSignedIn);
}

/** Shows its children to whoever is signed in. */
export function IfSignedIn({ children }: { children: ReactNode }): ReactNode {
  const { data: session } = useKnownSession();
  return session && <SessionContext value={session}>{children}</SessionContext>;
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
