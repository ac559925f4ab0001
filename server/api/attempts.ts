import { isRefusal } from "@/lib/errors";
import { holderOf, liveInvitation } from "@/lib/people/holder";
import { keyIdOf } from "@/lib/people/key";
import type { Signature } from "@/lib/people/signature";
import type { Context } from "../context";
import type { ApiRequest } from "./exchange";

/** A key that signs in, or the public half of a code. */
export type Claim = { signature: Signature } | { code: string };

/** Each proxy appends its peer to `X-Forwarded-For`. Whatever stands before that is the caller's own word. */
export function addressOf({ header, peer = "" }: Pick<ApiRequest, "header" | "peer">, proxies: number): string {
  const hops = [...(header("x-forwarded-for")?.split(",") ?? []), peer];
  const address = (hops.at(-1 - proxies) ?? peer).trim().slice(0, 64);
  // Some proxies add the port, which differs with each connection.
  return address.replace(/^([\d.]+|\[.*\]):\d+$/, "$1");
}

/**
 * Limits failed sign-ins and wrong codes by address. Many people may share one, so an enrolled key or a live
 * invitation has a count of its own, which a stranger cannot use up. A setup code has none: it may be guessable.
 */
export async function attempt<T>(
  { store, traffic, settings, now }: Context,
  request: ApiRequest,
  claim: Claim,
  work: () => Promise<T>,
): Promise<T> {
  const known = await store.read((state) =>
    "code" in claim ? liveInvitation(state, claim.code, now())?.id : holderOf(state, keyIdOf(claim.signature))?.key.id,
  );
  const source = `${addressOf(request, settings.limits.proxies)} ${known ?? ""}`;
  const time = Date.parse(now());
  traffic.requireAttemptsLeft(source, time);
  // Counted beforehand, or guesses that are sent together would all be tried.
  if (known === undefined) traffic.countFailure(source, time);
  return work().catch((error: unknown) => {
    if (known !== undefined && isRefusal(error) && error.code === "bad_signature") traffic.countFailure(source, time);
    throw error;
  });
}
