import { generateKeyPairSync } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { text } from "node:stream/consumers";
import Provider from "oidc-provider";

export const CLIENT_ID = "countersign";
export const CLIENT_SECRET = "a-client-secret-for-tests";

export type Account = { name: string; groups?: unknown };

const FORM = `<!doctype html><title>Provider</title><link rel="icon" href="data:,">
<form method="post"><label>Account <input name="account"></label><button>Sign in</button></form>`;

function newKey(kid: string) {
  return { ...generateKeyPairSync("rsa", { modulusLength: 2048 }).privateKey.export({ format: "jwk" }), kid };
}

/** A real OpenID provider on loopback. Deleting an account is how someone leaves. */
export async function startProvider(redirectUri: string, accounts: Record<string, Account>) {
  const server = createServer();
  await once(server.listen(0, "127.0.0.1"), "listening");
  const issuer = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  const keys = [newKey("key-1")];
  const refreshTokens: string[] = [];
  const stored = new Map<string, { uid?: string; consumed?: number }>();
  const adapter = (model: string) => ({
    upsert: async (id: string, payload: object) => void stored.set(`${model}:${id}`, payload),
    find: async (id: string) => stored.get(`${model}:${id}`),
    findByUid: async (uid: string) => [...stored].find(([id, one]) => id.startsWith(model) && one.uid === uid)?.[1],
    consume: async (id: string) => void (stored.get(`${model}:${id}`)!.consumed = Math.floor(Date.now() / 1000)),
    destroy: async (id: string) => void stored.delete(`${model}:${id}`),
    findByUserCode: async () => undefined,
    revokeByGrantId: async () => undefined,
  });

  function build() {
    const provider = new Provider(issuer, {
      adapter,
      clients: [
        {
          client_id: CLIENT_ID,
          client_secret: CLIENT_SECRET,
          redirect_uris: [redirectUri],
          grant_types: ["authorization_code", "refresh_token"],
        },
      ],
      jwks: { keys },
      cookies: { keys: ["a cookie key for tests"] },
      claims: { profile: ["name"], groups: ["groups"] },
      conformIdTokenClaims: false,
      rotateRefreshToken: true,
      features: { devInteractions: { enabled: false } },
      ttl: { AccessToken: 600, IdToken: 600, Interaction: 600, Grant: 1e7, RefreshToken: 1e7, Session: 1e7 },
      findAccount: (_, sub) => accounts[sub] && { accountId: sub, claims: () => ({ sub, ...accounts[sub] }) },
    });
    provider.on("refresh_token.saved", ({ jti }) => refreshTokens.push(jti));
    return { provider, answer: provider.callback() };
  }

  let running = build();
  const state = { isDown: false };
  server.on("request", async (request, response) => {
    const { provider, answer } = running;
    if (state.isDown) return void response.writeHead(503).end();
    if (!request.url?.startsWith("/interaction/")) return answer(request, response);
    const { prompt, params, session } = await provider.interactionDetails(request, response);
    if (prompt.name === "login" && request.method === "GET")
      return void response.writeHead(200, { "content-type": "text/html" }).end(FORM);
    const accountId = session?.accountId ?? new URLSearchParams(await text(request)).get("account")!;
    const grant = new provider.Grant({ accountId, clientId: CLIENT_ID });
    grant.addOIDCScope(String(params.scope));
    await provider.interactionFinished(request, response, {
      login: { accountId },
      consent: { grantId: await grant.save() },
    });
  });

  return {
    issuer,
    state,
    /** Every one that it has issued. */
    refreshTokens,
    /** Signs with a new key from now on, and goes on publishing the old ones. */
    rotate() {
      keys.unshift(newKey(`key-${keys.length + 1}`));
      running = build();
    },
    /** Does what a browser would, and returns the query string that it is sent back with. */
    async visit(url: string, account: string) {
      const cookies = new Map<string, string>();
      let next = new URL(url);
      while (next.origin === issuer) {
        const form = next.pathname.startsWith("/interaction/") && {
          method: "POST",
          body: new URLSearchParams({ account }),
        };
        const cookie = [...cookies.values()].join("; ");
        const response = await fetch(next, { redirect: "manual", headers: { cookie }, ...form });
        for (const set of response.headers.getSetCookie()) cookies.set(set.split("=")[0]!, set.split(";")[0]!);
        const [location, said] = [response.headers.get("location"), await response.text()];
        if (location === null) throw new Error(`The provider answered ${response.status}: ${said}`);
        next = new URL(location, next);
      }
      return next.search;
    },
    async close() {
      server.closeAllConnections();
      await once(server.close(), "close");
    },
  };
}
