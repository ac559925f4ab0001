import { authorizationCodeGrant, buildAuthorizationUrl } from "openid-client";
import { requireKeyHolder, type KeyHolder } from "@/lib/authority/holder";
import type { Vouched } from "@/lib/authority/id-token";
import { hashJson } from "@/lib/base/hash";
import { SIGN_ON_PATH, type SignOnAnswer, type SignOnRequest } from "@/lib/client/routes/sso";
import { keyIdOf } from "@/lib/schema/person";
import type { EnrolStatement } from "@/lib/schema/statement";
import type { Context } from "../context";
import { requireStorable } from "../people/signer";
import { discover, providerFailure } from "./discovery";
import { noteSignIn } from "./renewals";
import { requireProvider, takeWord } from "./word";

// The authorization code flow with PKCE. The browser keeps the state and the verifier, so any node can finish it.

/** Where to send the browser. */
export async function beginSignOn(
  context: Context,
  { state, nonce, challenge, enrolling }: SignOnRequest,
): Promise<string> {
  const { trust } = await context.store.read(requireProvider);
  const client = await discover(trust);
  const offered = client.serverMetadata().scopes_supported ?? ["profile", "offline_access"];
  const scopes = ["profile", "offline_access", trust.claim].filter((scope) => offered.includes(scope));
  // OpenID Connect gives a refresh token only where consent was asked for.
  const { prompt = "consent", ...asked } = {
    scope: ["openid", ...scopes].join(" "),
    ...context.settings.sso.parameters,
  } as Record<string, string>;
  return buildAuthorizationUrl(client, {
    ...asked,
    // A key is enrolled just after a sign-in, so the provider need not ask again.
    ...(!enrolling && prompt && { prompt }),
    response_type: "code",
    redirect_uri: context.publicUrl + SIGN_ON_PATH,
    code_challenge: challenge,
    code_challenge_method: "S256",
    state,
    nonce,
  }).href;
}

async function finish(
  context: Context,
  answer: SignOnAnswer,
  nonce: string,
  enrolment?: EnrolStatement,
): Promise<Vouched> {
  const trusted = await context.store.read(requireProvider);
  const client = await discover(trusted.trust, context.settings.sso.clientSecret);
  const returned = new URL(context.publicUrl + SIGN_ON_PATH);
  returned.search = answer.query;
  const checks = { pkceCodeVerifier: answer.verifier, expectedState: answer.state, expectedNonce: nonce };
  const tokens = await authorizationCodeGrant(client, returned, checks).catch((error: unknown) => {
    throw providerFailure(trusted.trust.issuer, error);
  });
  const vouched = await takeWord(context, trusted, client, tokens.id_token ?? "", enrolment);
  // Without consent, a refresh token may last only as long as the browser's session.
  await noteSignIn(context, trusted, vouched.person, enrolment ? undefined : tokens.refresh_token);
  return vouched;
}

/** Restores someone who had lapsed. It opens no session, which takes a key. */
export const finishSignOn = (context: Context, answer: SignOnAnswer, nonce: string): Promise<Vouched> =>
  finish(context, answer, nonce);

export async function enrolBySignOn(
  context: Context,
  answer: SignOnAnswer,
  statement: EnrolStatement,
): Promise<KeyHolder> {
  requireStorable(context, { statement });
  await finish(context, answer, hashJson(statement), statement);
  return context.store.read((state) => requireKeyHolder(state, keyIdOf(statement.key)));
}
