import { generateKeyPairSync, randomUUID } from "node:crypto";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import { createMcpHandler, McpServer } from "@modelcontextprotocol/server";
import Provider from "oidc-provider";
import { listenOnFreePort } from "./free-port";

export const MACHINE = { clientId: "machine", clientSecret: "the-machines-own-secret" };

/** An OAuth provider that signs in whoever comes, and an MCP server that takes only its tokens. Both are on loopback. */
export async function startOAuthUpstream() {
  const [front, back] = [createServer(), createServer()];
  const issuer = `http://127.0.0.1:${await listenOnFreePort(front)}`;
  const origin = `http://127.0.0.1:${await listenOnFreePort(back)}`;
  const url = `${origin}/mcp`;
  const provider = new Provider(issuer, {
    clients: [
      {
        client_id: MACHINE.clientId,
        client_secret: MACHINE.clientSecret,
        grant_types: ["client_credentials"],
        response_types: [],
        redirect_uris: [],
      },
    ],
    jwks: { keys: [generateKeyPairSync("rsa", { modulusLength: 2048 }).privateKey.export({ format: "jwk" })] },
    cookies: { keys: [randomUUID()] },
    scopes: ["openid", "offline_access", "tickets"],
    pkce: { required: () => true },
    rotateRefreshToken: true,
    ttl: Object.fromEntries(
      ["AccessToken", "ClientCredentials", "Grant", "Interaction", "RefreshToken", "Session"].map((kind) => [
        kind,
        600,
      ]),
    ),
    findAccount: (_, accountId) => ({ accountId, claims: () => ({ sub: accountId }) }),
    features: {
      devInteractions: { enabled: false },
      registration: { enabled: true },
      revocation: { enabled: true },
      clientCredentials: { enabled: true },
      resourceIndicators: { enabled: true, getResourceServerInfo: () => ({ scope: "tickets", audience: url }) },
    },
  });
  const state = {
    secrets: [] as string[],
    grants: [] as unknown[],
    lapsed: new Set<string>(),
    down: false,
    names: issuer,
  };
  provider.on("grant.success", ({ body, oidc }) => {
    const { access_token, refresh_token } = body as Record<string, string | undefined>;
    state.secrets.push(...[access_token, refresh_token, oidc.client?.clientSecret].filter((one) => one !== undefined));
    state.grants.push(oidc.params?.grant_type);
  });
  const serveProvider = provider.callback();
  front.on("request", async (request, response) => {
    if (state.down) return void response.writeHead(503).end();
    if (!request.url?.startsWith("/interaction/")) return serveProvider(request, response);
    const { params } = await provider.interactionDetails(request, response);
    const grant = new provider.Grant({ accountId: "noor", clientId: String(params.client_id) });
    grant.addOIDCScope(String(params.scope));
    grant.addResourceScope(url, "tickets");
    const result = { login: { accountId: "noor" }, consent: { grantId: await grant.save() } };
    await provider.interactionFinished(request, response, result);
  });

  back.on("request", async (request, response) => {
    if (request.url === "/about") {
      const about = { resource: url, authorization_servers: [state.names], scopes_supported: ["tickets"] };
      return void response.writeHead(200, { "content-type": "application/json" }).end(JSON.stringify(about));
    }
    const token = request.headers.authorization?.replace("Bearer ", "") ?? "";
    const found = (await provider.AccessToken.find(token)) ?? (await provider.ClientCredentials.find(token));
    if (found?.aud !== url || state.lapsed.has(token))
      return void response.writeHead(401, { "www-authenticate": `Bearer resource_metadata="${origin}/about"` }).end();
    const handler = createMcpHandler(() => {
      const server = new McpServer({ name: "tickets", version: "1" });
      const said = `${"accountId" in found ? found.accountId : found.clientId} with ${token}`;
      server.registerTool("get_account", {}, () => ({ content: [{ type: "text", text: said }] }));
      server.registerResource("me", "account://me", {}, ({ href }) => ({ contents: [{ uri: href, text: said }] }));
      return server;
    });
    const { method, headers } = request;
    const body = method === "POST" ? await text(request) : undefined;
    const answer = await handler.fetch(new Request(url, { method, headers: headers as Record<string, string>, body }));
    response.writeHead(answer.status, Object.fromEntries(answer.headers)).end(await answer.text());
  });

  return {
    url,
    issuer,
    state,
    lapseTokens: () => state.secrets.forEach((token) => state.lapsed.add(token)),
    async liveTokens() {
      const found = state.secrets.flatMap((token) => [
        provider.AccessToken.find(token),
        provider.RefreshToken.find(token),
      ]);
      return (await Promise.all(found)).filter(Boolean).length;
    },
    revoke: () => Promise.all(state.secrets.map(async (token) => (await provider.RefreshToken.find(token))?.destroy())),
    /** Follows the provider's redirects as a browser would, and gives the query that it sends back. */
    async visit(address: string) {
      const cookies = new Map<string, string>();
      let at = new URL(address);
      while (at.origin === issuer) {
        const response = await fetch(at, { redirect: "manual", headers: { cookie: [...cookies.values()].join("; ") } });
        for (const [cookie = ""] of response.headers.getSetCookie().map((line) => line.split(";")))
          cookies.set(cookie.split("=")[0] ?? "", cookie);
        const location = response.headers.get("location");
        if (!location) throw new Error(await response.text());
        at = new URL(location, at);
      }
      return Object.fromEntries(at.searchParams) as { state: string; code: string; iss: string };
    },
    stop: () => [front, back].forEach((server) => server.close().closeAllConnections()),
  };
}
