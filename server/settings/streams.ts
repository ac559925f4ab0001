import { addressIn, signingKeysIn } from "./destinations";
import { decimalIn, type Env } from "./env";
import { VARIABLES } from "./variables";

/** `id` names the kind and not the address, so that a new URL or token carries on where the old one stopped. */
export type Stream = { host: string; url: string; timeoutMs: number } & (
  | { id: "stream-webhook"; keys: Uint8Array[] }
  | {
      id: "stream-otlp";
      protocol: (typeof PROTOCOLS)[number];
      gzip: boolean;
      headers: Record<string, string>;
      resource: Record<string, string>;
    }
);

const PROTOCOLS = ["http/protobuf", "http/json"] as const;
const TIMEOUT_MS = 10_000;
const SWITCH = "COUNTERSIGN_STREAM_OTLP";
const OTLP = "OTEL_EXPORTER_OTLP_";

/** Its errors name the variable and never quote the value. */
export function readStreams(env: Env): Stream[] {
  return [webhookIn(env), collectorIn(env)].filter((stream) => stream !== undefined);
}

function webhookIn(env: Env): Stream | undefined {
  const address = addressIn(env, "COUNTERSIGN_STREAM_URL", "webhook");
  if (!address) return undefined;
  return {
    id: "stream-webhook",
    host: address.host,
    url: address.url,
    timeoutMs: TIMEOUT_MS,
    keys: signingKeysIn(env),
  };
}

/** OpenTelemetry's variables are often set for a whole machine, so none is read until our own switch is on. */
function collectorIn(env: Env): Stream | undefined {
  if (choiceIn(env, SWITCH, [VARIABLES.notifications[SWITCH].usual, "on"]) === "off") return undefined;
  const nameOf = (option: string): string => (env[`${OTLP}LOGS_${option}`]?.trim() ? `${OTLP}LOGS_` : OTLP) + option;
  const address = addressIn(env, nameOf("ENDPOINT"), "webhook");
  if (!address) throw new Error(`${SWITCH} needs ${OTLP}ENDPOINT, such as http://localhost:4318.`);
  const url = new URL(address.url);
  if (nameOf("ENDPOINT") === `${OTLP}ENDPOINT`) url.pathname = `${url.pathname.replace(/\/$/, "")}/v1/logs`;
  const unusable = ["CERTIFICATE", "CLIENT_KEY", "CLIENT_CERTIFICATE"].map(nameOf).find((name) => env[name]?.trim());
  if (unusable)
    throw new Error(`${unusable} is not supported. Trust a private authority with NODE_EXTRA_CA_CERTS, and unset it.`);
  const service = env.OTEL_SERVICE_NAME?.trim();
  return {
    id: "stream-otlp",
    host: url.host,
    url: url.href,
    timeoutMs: decimalIn(env, nameOf("TIMEOUT"), { most: 120_000 }) ?? TIMEOUT_MS,
    protocol: choiceIn(env, nameOf("PROTOCOL"), PROTOCOLS),
    gzip: choiceIn(env, nameOf("COMPRESSION"), ["none", "gzip"]) === "gzip",
    headers: headersIn(env, nameOf("HEADERS")),
    resource: {
      "service.name": "countersign",
      ...Object.fromEntries(pairsIn(env, "OTEL_RESOURCE_ATTRIBUTES")),
      ...(service && { "service.name": service }),
    },
  };
}

/** The first choice is the default. */
function choiceIn<Choice extends string>(env: Env, name: string, choices: readonly [Choice, ...Choice[]]): Choice {
  const text = env[name]?.trim().toLowerCase() || choices[0];
  const choice = choices.find((one) => one === text);
  if (choice === undefined) throw new Error(`${name} must be ${choices.join(" or ")}.`);
  return choice;
}

function pairsIn(env: Env, name: string): [string, string][] {
  const items = (env[name] ?? "").split(",").filter((item) => item.trim());
  return items.map((item) => {
    const [, key, value] = /^\s*([^=\s]+)\s*=(.*)$/s.exec(item) ?? [];
    try {
      if (key !== undefined && value !== undefined) return [key, decodeURIComponent(value.trim())];
    } catch {
      // The error below says it.
    }
    throw new Error(`${name} must be key=value pairs between commas, with any comma or % in a value percent-encoded.`);
  });
}

function headersIn(env: Env, name: string): Record<string, string> {
  const pairs = pairsIn(env, name);
  try {
    return Object.fromEntries(new Headers(pairs));
  } catch {
    throw new Error(`${name} holds a character that an HTTP header cannot.`);
  }
}
