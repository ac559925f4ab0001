import { holderOf, liveInvitation } from "@/lib/authority/holder";
import { isRefusal } from "@/lib/base/errors";
import { keyIdOf } from "@/lib/schema/person";
import type { Signature } from "@/lib/schema/statement";
import type { Context } from "../context";
import type { ApiRequest } from "../http/exchange";

/** A key that signs in, or the public half of a code. */
type Credential = { signature: Signature } | { code: string };

/** Each proxy appends its peer to `X-Forwarded-For`. Whatever stands before that is the caller's own word. */
export function addressOf({ header, peer = "" }: Pick<ApiRequest, "header" | "peer">, proxies: number): string {
  const hops = [...(header("x-forwarded-for")?.split(",") ?? []), peer];
  const address = (hops.at(-1 - proxies) ?? peer).trim().slice(0, 64);
  // Some proxies add the port, which differs with each connection.
  return address.replace(/^([\d.]+|\[.*\]):\d+$/, "$1");
}

/**
 * Limits failed sign-ins and wrong codes by address. Many people may share an address, so an enrolled key or a live
 * invitation, which nobody can guess, is tried even past the limit. A setup code may be guessable, so it is not.
 */
export async function attempt<T>(
  { store, traffic, settings, now }: Context,
  request: ApiRequest,
  credential: Credential,
  work: () => Promise<T>,
): Promise<T> {
  const known = await store.read((state) =>
    "code" in credential
      ? liveInvitation(state, credential.code, now())?.id
      : holderOf(state, keyIdOf(credential.signature))?.key.id,
  );
  const count = (): void => {
    const source = addressOf(request, settings.limits.proxies);
    const time = Date.parse(now());
    traffic.requireAttemptsLeft(source, time);
    traffic.countFailure(source, time);
  };
  // Counted beforehand, or guesses that are sent together would all be tried.
  if (known === undefined) count();
  return work().catch((error: unknown) => {
    if (known !== undefined && isRefusal(error) && error.code === "bad_signature") count();
    throw error;
  });
}

/** Each answer that is handed in costs the provider a request, so those that fail are limited too, apart from wrong codes. */
export async function attemptSignOn<T>(
  { traffic, settings, now }: Context,
  request: ApiRequest,
  work: () => Promise<T>,
): Promise<T> {
  const source = `sign-on ${addressOf(request, settings.limits.proxies)}`;
  traffic.requireAttemptsLeft(source, Date.parse(now()));
  return work().catch((error: unknown) => {
    traffic.countFailure(source, Date.parse(now()));
    throw error;
  });
}
