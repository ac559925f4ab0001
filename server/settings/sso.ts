import { textIn, type Env } from "./env";

/** What the provider needs of this client. Which provider is trusted, and for what, is a motion. */
export type SsoSettings = { clientSecret?: string; parameters: Record<string, string> };

export function readSsoSettings(env: Env): SsoSettings {
  const text = textIn(env, "COUNTERSIGN_SSO_PARAMETERS") ?? "";
  if (text && !/^[\w.-]+=[^&]*(&[\w.-]+=[^&]*)*$/.test(text))
    throw new Error("COUNTERSIGN_SSO_PARAMETERS must be a query string, such as scope=openid+profile&prompt=login.");
  return {
    clientSecret: textIn(env, "COUNTERSIGN_SSO_CLIENT_SECRET"),
    parameters: Object.fromEntries(new URLSearchParams(text)),
  };
}
