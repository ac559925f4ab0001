import { z } from "zod";
import { hashSchema } from "@/lib/base/schemas";
import { PROVIDED_KINDS, trustSchema } from "@/lib/schema/provider";
import { enrolStatementSchema } from "@/lib/schema/statement";
import { sessionView } from "../views/people";
import type { Route } from "./route";

/** The page to which the provider sends people back. */
export const SIGN_ON_PATH = "/sso";

const random = z.string().regex(/^[\w-]{43,128}$/, "Expected 43 to 128 letters, digits, dashes and underscores");

const request = z.strictObject({ state: random, nonce: random, challenge: random, enrolling: z.boolean() });
export type SignOnRequest = z.infer<typeof request>;

/** `query` is the query string with which the provider sent the browser back. */
const answer = z.strictObject({ query: z.string().max(16_384), state: random, verifier: random });
export type SignOnAnswer = z.infer<typeof answer>;

const vouchedView = z.object({
  name: z.string(),
  kind: z.enum(PROVIDED_KINDS),
  groups: z.array(z.string()),
  hasKey: z.boolean(),
});
export type VouchedView = z.infer<typeof vouchedView>;

const providerView = z.object({
  motion: hashSchema,
  trust: trustSchema,
  /** Where the provider publishes its keys, and those there that governance has not signed for. */
  keysAt: z.string().nullable(),
  newKeys: z.array(z.string()),
  /** Why the server could not ask. */
  failure: z.string().nullable(),
});
export type ProviderView = z.infer<typeof providerView>;

export const ssoRoutes = {
  getProvider: {
    method: "GET",
    path: "/api/v1/sso",
    summary: "The provider that governance trusts for single sign-on",
    access: "govern",
    sight: "common",
    answer: z.object({ provider: providerView.nullable() }),
  },
  beginSignOn: {
    method: "POST",
    path: "/api/v1/sso/requests",
    summary: "The provider's address for one sign-in",
    access: "public",
    body: request,
    answer: z.object({ url: z.string() }),
  },
  finishSignOn: {
    method: "POST",
    path: "/api/v1/sso/answers",
    summary: "Hand in the provider's answer, which restores someone who had lapsed",
    access: "public",
    body: answer.extend({ nonce: random }),
    answer: vouchedView,
  },
  enrolBySignOn: {
    method: "POST",
    path: "/api/v1/sso/enrolments",
    summary: "Enrol the key whose statement's hash was the sign-in's nonce, and sign in",
    access: "public",
    body: answer.extend({ statement: enrolStatementSchema, cookie: z.boolean().optional() }),
    answer: sessionView,
  },
} as const satisfies Record<string, Route>;
