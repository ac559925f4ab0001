import {
  allowInsecureRequests,
  AuthorizationResponseError,
  discovery,
  ResponseBodyError,
  type Configuration,
} from "openid-client";
import { signingKeysIn } from "@/lib/authority/trust-terms";
import { isRefusal, messageOf, Refusal, unreachable } from "@/lib/base/errors";
import type { ProviderKey, Trust } from "@/lib/schema/provider";
import { fetchJson } from "../vetting/fetch-json";

// Talking to the provider, from the server or from a signer's own machine.

const TIMEOUT_SECONDS = 10;
const MAX_KEY_SET_BYTES = 1024 * 1024;

/** Says what the provider or the network said, and never quotes a token. */
export function providerFailure(issuer: string, error: unknown): Refusal {
  if (isRefusal(error)) return error;
  if (error instanceof AuthorizationResponseError || error instanceof ResponseBodyError) {
    const said = [error.error, error.error_description].filter(Boolean).join(": ").slice(0, 300);
    const hint = error.error === "invalid_client" ? " Check the client id and COUNTERSIGN_SSO_CLIENT_SECRET." : "";
    return new Refusal("forbidden", `The provider refused (${said}).${hint}`);
  }
  if (error instanceof TypeError) return unreachable(issuer, error);
  const { cause, status } = error as { cause?: unknown; status?: number };
  if (status === 401)
    return new Refusal("forbidden", "The provider refused this client. Check COUNTERSIGN_SSO_CLIENT_SECRET.");
  const detail =
    cause instanceof Response ? `it answered ${cause.status}` : messageOf(cause instanceof Error ? cause : error);
  return new Refusal("unavailable", `${issuer} does not answer as an OpenID provider should (${detail}).`);
}

export async function discover(
  { issuer, clientId }: Pick<Trust, "issuer" | "clientId">,
  secret?: string,
): Promise<Configuration> {
  // eslint-disable-next-line @typescript-eslint/no-deprecated -- The schema allows http on loopback alone.
  const execute = issuer.startsWith("http:") ? [allowInsecureRequests] : [];
  try {
    return await discovery(new URL(issuer), clientId, secret, undefined, { execute, timeout: TIMEOUT_SECONDS });
  } catch (error) {
    throw providerFailure(issuer, error);
  }
}

export async function publishedKeys(client: Configuration): Promise<ProviderKey[]> {
  const { issuer, jwks_uri: address = "" } = client.serverMetadata();
  if (!address.startsWith("https:") && !(issuer.startsWith("http:") && address.startsWith("http:")))
    throw new Refusal("unavailable", `${issuer} names no https address for its keys.`);
  const allowance = { signal: AbortSignal.timeout(TIMEOUT_SECONDS * 1000), left: { bytes: MAX_KEY_SET_BYTES } };
  try {
    return signingKeysIn(await fetchJson(address, allowance));
  } catch (error) {
    throw providerFailure(issuer, error);
  }
}
