import { useMutation, useQueryClient, type UseMutationResult } from "@tanstack/react-query";
import { createContext, use } from "react";
import { client } from "@/components/api/client";
import { SESSION_KEY } from "@/components/api/query-provider";
import type { WhichHolds } from "@/components/api/use-holds";
import { isScoped } from "@/lib/authority/routing";
import type { Signatory } from "@/lib/client/signing";
import type { PersonView, SessionView } from "@/lib/client/views/people";
import { may, type Power } from "@/lib/schema/person";
import { browserKeySigner } from "./browser-key";
import { passkeySigner } from "./passkey";

export const SessionContext = createContext<SessionView | null>(null);

type Me = PersonView & {
  /** The id of the key that signed in, which is the one that signs. */
  key: string;
  signatory: Signatory;
  seesEverything: boolean;
  /** They may halt and revoke what bears on every team: a role, a tool, a permit or everything. */
  haltsAll: boolean;
  /** What their inbox opens on. Nothing waits for someone who cannot approve. */
  holds: WhichHolds;
  may: (power: Power) => boolean;
};

export function useMe(): Me {
  const session = use(SessionContext);
  if (!session) throw new Error("This page belongs in the signed-in route group.");
  const { person, key, seesEverything } = session;
  const credentialId = person.keys.find(({ id }) => id === key)?.credentialId;
  const signer = credentialId ? passkeySigner(credentialId) : browserKeySigner(key);
  return {
    ...person,
    key,
    seesEverything,
    haltsAll: may(person.kind, "halt") && !isScoped(person),
    holds: may(person.kind, "approve") ? "mine" : "all",
    signatory: { client, signer },
    may: (power) => may(person.kind, power),
  };
}

/** Signs in or out, and drops whatever was read for the person before. */
export function useSessionChange<Input = void>(
  change: (input: Input) => Promise<SessionView | null>,
): UseMutationResult<SessionView | null, Error, Input> {
  const queries = useQueryClient();
  return useMutation({
    mutationFn: change,
    onSuccess: async (session) => {
      await queries.cancelQueries();
      queries.setQueryData(SESSION_KEY, session);
      queries.removeQueries({ predicate: ({ queryKey }) => queryKey[0] !== SESSION_KEY[0] });
    },
  });
}
