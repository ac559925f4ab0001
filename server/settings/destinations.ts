import { basename, resolve } from "node:path";
import { sha256 } from "@/lib/base/hash";
import { GROUP_NAME } from "@/lib/base/limits";
import { httpUrl, listIn, textIn, type Env } from "./env";

/** Only `id`, `kind` and `host` may be stored, logged or shown: a hook's URL is itself a credential. */
export type Destination = { id: string; host: string; url: string } & (
  | { kind: "slack"; groups?: string[] }
  | { kind: "webhook" | "anchor-webhook"; keys: Uint8Array[] }
  | { kind: "anchor-file" }
);

export const isAnchor = ({ kind }: Destination): boolean => kind.startsWith("anchor");

const SECRET = "COUNTERSIGN_WEBHOOK_SECRET";
const CHANNELS = "COUNTERSIGN_SLACK_GROUPS";
const SIGNED = ["COUNTERSIGN_WEBHOOK_URL", "COUNTERSIGN_ANCHOR_URL", "COUNTERSIGN_STREAM_URL"];
const SECRET_PREFIX = "whsec_";
/** The least that Standard Webhooks allows. */
const MIN_KEY_BYTES = 24;

/** Its errors name the variable and never quote the value. */
export function readDestinations(env: Env): Destination[] {
  const slack = addressIn(env, "COUNTERSIGN_SLACK_URL", "slack");
  const webhook = addressIn(env, "COUNTERSIGN_WEBHOOK_URL", "webhook");
  const anchor = addressIn(env, "COUNTERSIGN_ANCHOR_URL", "anchor-webhook");
  const keys = signingKeysIn(env);
  const hooks = [webhook, anchor].filter((hook) => hook !== undefined).map((hook) => ({ ...hook, keys }));
  return [slack, ...channelsIn(env, slack?.url), ...hooks, fileIn(env)].filter(
    (destination) => destination !== undefined,
  );
}

/** `GROUP=URL` pairs. Groups that share a channel are one destination, so that it gets each message once. */
function channelsIn(env: Env, forEverything: string | undefined): Destination[] {
  const channels = new Map<string, Destination & { groups: string[] }>();
  for (const [index, pair] of listIn(env, CHANNELS).entries()) {
    const name = `Item ${index + 1} of ${CHANNELS}`;
    const [, group = "", url] = /^([^=]*)=(.*)$/.exec(pair) ?? [];
    const address = GROUP_NAME.test(group.toLowerCase()) && addressIn({ [name]: url }, name, "slack");
    if (!address) throw new Error(`${name} must be a group's name, "=" and its channel's URL.`);
    if (address.url === forEverything)
      throw new Error(`${name} has the URL of COUNTERSIGN_SLACK_URL, which gets every group's holds.`);
    const groups = [...new Set([...(channels.get(address.id)?.groups ?? []), group.toLowerCase()])];
    channels.set(address.id, { ...address, groups });
  }
  return [...channels.values()];
}

export function readPushOrigins(env: Env): string[] {
  return listIn(env, "COUNTERSIGN_PUSH_ORIGINS").map((text) => {
    const url = httpUrl(text);
    if (url && url.href === `${url.origin}/`) return url.origin;
    throw new Error("COUNTERSIGN_PUSH_ORIGINS must list origins, such as https://push.example.com, with no path.");
  });
}

/** What signs every webhook. */
export function signingKeysIn(env: Env): Uint8Array[] {
  const keys = listIn(env, SECRET).map(keyOf);
  const hook = SIGNED.find((name) => env[name]?.trim());
  if (hook && keys.length === 0)
    throw new Error(`${hook} needs ${SECRET}. Make one with: echo whsec_$(openssl rand -base64 32)`);
  if (!hook && keys.length > 0) throw new Error(`${SECRET} is set, but COUNTERSIGN_WEBHOOK_URL is not.`);
  return keys;
}

function fileIn(env: Env): Destination | undefined {
  const given = textIn(env, "COUNTERSIGN_ANCHOR_FILE");
  if (!given) return undefined;
  const path = resolve(given);
  return { id: `anchor-file_${sha256(path).slice(0, 12)}`, kind: "anchor-file", host: basename(path), url: path };
}

export function addressIn<Kind extends Destination["kind"]>(
  env: Env,
  name: string,
  kind: Kind,
): { id: string; kind: Kind; host: string; url: string } | undefined {
  const text = env[name]?.trim();
  if (!text) return undefined;
  const url = httpUrl(text);
  if (!url || /\s|,https?:/.test(text)) throw new Error(`${name} must be one http or https URL.`);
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
