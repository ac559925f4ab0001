import { z } from "zod";
import { base64UrlSchema, nameSchema } from "@/lib/base/schemas";
import { groupsSchema } from "./routing";

// What governance signs about an OpenID Connect provider.

/** None of these governs, so a provider cannot reach the quorum. Someone who maps to several gets the first. */
export const PROVIDED_KINDS = ["approver", "auditor", "member"] as const;

export const LEAST_WITHIN_SECONDS = 10;
export const MOST_WITHIN_SECONDS = 7 * 24 * 3600;

function isIssuer(text: string): boolean {
  const url = URL.canParse(text) ? new URL(text) : undefined;
  if (!url || /[\s?#@]/.test(text)) return false;
  const isLoopback = ["localhost", "127.0.0.1", "[::1]"].includes(url.hostname);
  return url.protocol === "https:" || (url.protocol === "http:" && isLoopback);
}

export const issuerSchema = z.string().max(500).refine(isIssuer, "An issuer is an https address, with no query");

const keyNames = { kid: nameSchema.optional(), alg: z.string().max(20).optional() };
const KEY_SHAPES = {
  rsa: { ...keyNames, kty: z.literal("RSA"), n: base64UrlSchema, e: base64UrlSchema },
  ec: { ...keyNames, kty: z.literal("EC"), crv: z.string().max(20), x: base64UrlSchema, y: base64UrlSchema },
  okp: { ...keyNames, kty: z.literal("OKP"), crv: z.literal("Ed25519"), x: base64UrlSchema },
};

/** A public JSON Web Key, with no more members than checking a signature takes. */
const providerKeySchema = z.discriminatedUnion("kty", [
  z.strictObject(KEY_SHAPES.rsa),
  z.strictObject(KEY_SHAPES.ec),
  z.strictObject(KEY_SHAPES.okp),
]);
export type ProviderKey = z.infer<typeof providerKeySchema>;

/** The same, out of a key as a provider publishes it. */
export const publishedKeySchema = z.union([
  z.object(KEY_SHAPES.rsa),
  z.object(KEY_SHAPES.ec),
  z.object(KEY_SHAPES.okp),
]);

/** Those in the provider's group `from` are of this kind, and in these groups. */
export const mappingSchema = z.strictObject({ from: nameSchema, as: z.enum(PROVIDED_KINDS), groups: groupsSchema });
export type Mapping = z.infer<typeof mappingSchema>;

export const trustSchema = z.strictObject({
  issuer: issuerSchema,
  clientId: nameSchema,
  /** The ID token's claim that lists a person's groups. */
  claim: nameSchema,
  mapping: z.array(mappingSchema).min(1).max(500),
  keys: z.array(providerKeySchema).min(1).max(50),
  /** How long the provider's word for a person lasts. */
  withinSeconds: z.int().min(LEAST_WITHIN_SECONDS).max(MOST_WITHIN_SECONDS),
});
export type Trust = z.infer<typeof trustSchema>;

export const idTokenSchema = z
  .string()
  .max(32_768)
  .regex(/^[\w-]+\.[\w-]+\.[\w-]+$/, "Expected a signed ID token");

/**
 * Why someone has lapsed. The provider refused them, or has said nothing for too long, or its word no longer maps to
 * what they were.
 */
export const lapseCauseSchema = z.enum(["refused", "silent", "changed"]);
export type LapseCause = z.infer<typeof lapseCauseSchema>;
