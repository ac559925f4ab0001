import {
  auth,
  ClientCredentialsProvider,
  extractWWWAuthenticateParams,
  OAuthError,
  selectClientAuthMethod,
  type FetchLike,
  type OAuthClientProvider,
  type OAuthDiscoveryState,
  type StoredOAuthClientInformation,
  type StoredOAuthTokens,
} from "@modelcontextprotocol/client";
import {
  allowInsecureRequests,
  ClientSecretBasic,
  ClientSecretPost,
  Configuration,
  customFetch,
  None,
  tokenRevocation,
  type ServerMetadata,
} from "openid-client";
import { Refusal } from "@/lib/base/errors";
import { isOnThisMachine } from "@/lib/policy/values/link";
import { SignInFault } from "../gateway/upstream";
import type { OAuthSettings } from "../settings/upstreams-file";

// The OAuth exchanges with an upstream's provider. The MCP client package makes most of them, and nothing here is stored.

/** For all the requests of one exchange, which runs under a lease of twice that. */
const EXCHANGE_MS = 15_000;

export type Site = { url: URL; headers: Headers; oauth: OAuthSettings; callback: string };

/** All that the package asks to have kept. A later exchange goes to the provider that this one discovered. */
export type Grant = {
  discovery?: OAuthDiscoveryState;
  client?: StoredOAuthClientInformation;
  tokens?: StoredOAuthTokens;
  verifier?: string;
};

type Challenge = { resourceMetadataUrl?: URL; scope?: string };

/** The package would log what a provider says, which can hold a token. */
const QUIET = {};

/** An upstream names its own provider. It must not thereby aim this server at plain HTTP, or at this machine. */
function requireSafe(address: string | URL, { url }: Site): URL {
  const target = new URL(address);
  const isSafe = isOnThisMachine(target.href)
    ? isOnThisMachine(url.href) && /^https?:$/.test(target.protocol)
    : target.protocol === "https:";
  if (isSafe) return target;
  throw new SignInFault("its sign-in leads to an address that is not https, or is on this machine");
}

function fetchFor(site: Site): FetchLike {
  const signal = AbortSignal.timeout(EXCHANGE_MS);
  return (address, init) => fetch(requireSafe(address, site), { ...init, redirect: "manual", signal });
}

function providerOf(site: Site, grant: Grant, more: Partial<OAuthClientProvider> = {}): OAuthClientProvider {
  const { clientId, clientSecret, issuer, scope } = site.oauth;
  const given = clientId === undefined ? undefined : { client_id: clientId, client_secret: clientSecret, issuer };
  return {
    sdkLogger: QUIET,
    redirectUrl: site.callback,
    clientMetadata: {
      client_name: "Countersign",
      redirect_uris: [site.callback],
      grant_types: ["authorization_code", "refresh_token"],
      response_types: ["code"],
      scope,
    },
    clientInformation: () => given ?? grant.client,
    tokens: () => grant.tokens,
    saveTokens: (tokens) => void (grant.tokens = tokens),
    discoveryState: () => grant.discovery,
    saveDiscoveryState: (discovery) => void (grant.discovery = discovery),
    codeVerifier: () => grant.verifier ?? "",
    saveCodeVerifier: () => undefined,
    redirectToAuthorization: () => undefined,
    ...more,
  };
}

/** Registers if it must. The address is where the person signs in. */
export async function begin(site: Site, state: string): Promise<{ address: string; grant: Grant }> {
  const grant: Grant = {};
  let address = "";
  const provider = providerOf(site, grant, {
    state: () => state,
    saveCodeVerifier: (verifier) => void (grant.verifier = verifier),
    redirectToAuthorization: (to) => void (address = requireSafe(to, site).href),
    ...(site.oauth.clientId === undefined && { saveClientInformation: (client) => void (grant.client = client) }),
  });
  const fetchFn = fetchFor(site);
  const refusal = await fetchFn(site.url, {
    method: "POST",
    headers: {
      ...Object.fromEntries(site.headers),
      accept: "application/json, text/event-stream",
      "content-type": "application/json",
    },
    body: JSON.stringify({ jsonrpc: "2.0", id: 0, method: "ping" }),
  });
  await refusal.body?.cancel();
  await auth(provider, { serverUrl: site.url, fetchFn, ...challengeIn(refusal, site) });
  const found = grant.discovery?.authorizationServerMetadata?.issuer ?? grant.discovery?.authorizationServerUrl;
  const { issuer } = site.oauth;
  if (issuer !== undefined && found?.replace(/\/$/, "") !== issuer.replace(/\/$/, ""))
    throw new SignInFault("it names another provider than its issuer");
  return { address, grant };
}

export async function finish(site: Site, begun: Grant, { code, iss }: { code: string; iss?: string }): Promise<Grant> {
  const grant = { ...begun };
  await auth(providerOf(site, grant), { serverUrl: site.url, authorizationCode: code, iss, fetchFn: fetchFor(site) });
  return { ...grant, verifier: undefined };
}

/** The grant with new tokens, or with none if its provider has ended it. Any other failure is thrown, and may pass. */
export async function renew(site: Site, old: Grant, refusal: Response): Promise<Grant> {
  const { clientId = "", clientSecret = "", issuer = "", grant: kind } = site.oauth;
  const options = { serverUrl: site.url, fetchFn: fetchFor(site) };
  if (kind === "client_credentials") {
    const provider = new ClientCredentialsProvider({ clientId, clientSecret, expectedIssuer: issuer, logger: QUIET });
    await auth(provider, { ...options, ...challengeIn(refusal, site) });
    return { tokens: provider.tokens() };
  }
  if (!old.tokens?.refresh_token) return {};
  const grant = { ...old };
  const provider = providerOf(site, grant, { invalidateCredentials: () => void (grant.tokens = undefined) });
  if ((await auth(provider, options)) === "AUTHORIZED") return grant;
  if (!grant.tokens) return {};
  throw new SignInFault("its provider did not renew the sign-in");
}

const CLIENT_AUTH = { client_secret_basic: ClientSecretBasic, client_secret_post: ClientSecretPost, none: None };

/** RFC 7009, which the MCP package lacks. A provider that names no endpoint for it is not asked. */
export async function revoke(site: Site, grant: Grant): Promise<void> {
  const server = grant.discovery?.authorizationServerMetadata as ServerMetadata | undefined;
  const client = await providerOf(site, grant).clientInformation();
  if (!server?.revocation_endpoint || !client || !grant.tokens) return;
  const method = selectClientAuthMethod(client, server.token_endpoint_auth_methods_supported ?? []);
  const config = new Configuration(server, client.client_id, {}, CLIENT_AUTH[method](client.client_secret));
  const send = fetchFor(site);
  config[customFetch] = (address, init) => send(address, init as RequestInit);
  // eslint-disable-next-line @typescript-eslint/no-deprecated -- `fetchFor` allows http on loopback alone.
  allowInsecureRequests(config);
  // A provider should end the access tokens with their refresh token, and some refuse to revoke those by name.
  await tokenRevocation(config, grant.tokens.refresh_token ?? grant.tokens.access_token);
}

/** A scope in the settings is the most that is asked for. */
function challengeIn(refusal: Response, { oauth }: Site): Challenge {
  const { resourceMetadataUrl, scope } = extractWWWAuthenticateParams(refusal);
  return { resourceMetadataUrl, scope: oauth.scope ?? scope };
}

export const asErrorCode = (code: string): string => (/^[a-z_]{1,40}$/.test(code) ? code : "an error");

/** Of a provider's words only its error code is kept, since the rest may repeat a secret. */
export function faultOf(error: unknown): SignInFault {
  if (error instanceof SignInFault) return error;
  if (error instanceof Refusal) return new SignInFault("its sign-in could not be read or stored");
  if (error instanceof OAuthError) return new SignInFault(`its provider answered ${asErrorCode(error.code)}`);
  const { name = "", message = "" } = Object(error) as Partial<Error>;
  if (/Mismatch/.test(name)) return new SignInFault("it names another provider than its issuer");
  if (/dynamic client registration|RegistrationRejected/i.test(`${name} ${message}`))
    return new SignInFault('its provider did not register this server, so "oauth" needs a clientId');
  return new SignInFault("its provider could not be reached or understood");
}
