import { sha256 } from "@/lib/encoding/hash";

/** Only `id`, `kind` and `host` may be stored, logged or shown: a hook's URL is itself a credential. */
export type Destination = { id: string; host: string; url: string } & (
  { kind: "slack" } | { kind: "webhook"; keys: Uint8Array[] }
);

type Environment = Record<string, string | undefined>;

const SECRET = "COUNTERSIGN_WEBHOOK_SECRET";
const SECRET_PREFIX = "whsec_";
/** The least that Standard Webhooks allows. */
const MIN_KEY_BYTES = 24;

/** Its errors name the variable and never quote the value. */
export function readDestinations(env: Environment): Destination[] {
  const slack = addressIn(env, "COUNTERSIGN_SLACK_URL", "slack");
  const webhook = addressIn(env, "COUNTERSIGN_WEBHOOK_URL", "webhook");
  const keys = (env[SECRET] ?? "")
    .split(/[\s,]+/)
    .filter(Boolean)
    .map(keyOf);
  if (webhook && keys.length === 0)
    throw new Error(`COUNTERSIGN_WEBHOOK_URL needs ${SECRET}. Make one with: echo whsec_$(openssl rand -base64 32)`);
  if (!webhook && keys.length > 0) throw new Error(`${SECRET} is set, but COUNTERSIGN_WEBHOOK_URL is not.`);
  return [slack, webhook && { ...webhook, keys }].filter((destination) => destination !== undefined);
}

function addressIn<Kind extends Destination["kind"]>(
  env: Environment,
  name: string,
  kind: Kind,
): { id: string; kind: Kind; host: string; url: string } | undefined {
  const text = env[name]?.trim();
  if (!text) return undefined;
  const url = URL.parse(text);
  if (!url || !/^https?:$/.test(url.protocol) || /\s|,https?:/.test(text))
    throw new Error(`${name} must be one http or https URL.`);
  if (url.username || url.password) throw new Error(`${name} must not hold a user name or a password.`);
  return { id: `${kind}_${sha256(url.href).slice(0, 12)}`, kind, host: url.host, url: url.href };
}

function keyOf(secret: string, index: number): Uint8Array {
  const problem = `Secret ${index + 1} of ${SECRET} must be ${SECRET_PREFIX} and then at least ${MIN_KEY_BYTES} bytes in base64.`;
  const encoded = new RegExp(`^${SECRET_PREFIX}([A-Za-z0-9+/]+)={0,2}$`).exec(secret)?.[1];
  const key = Buffer.from(encoded ?? "", "base64");
  if (key.length < MIN_KEY_BYTES) throw new Error(problem);
  return key;
}
