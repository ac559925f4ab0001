import { setOf } from "@/lib/base/text";
import { linkKey, splitLink } from "@/lib/policy/values/link";
import { LABEL } from "@/lib/schema/labels";
import { thingOf } from "../effects/predicted";
import type { Plainness } from "../origin/fetches";
import { isLoopback, type Invocation } from "../shell/invocation";
import { HOLE, isKnown, type ShellValue } from "../shell/value";
import { meaningOfWord } from "./vocabulary";

// What an HTTP request does, whichever program or script makes it.

type Request = {
  address: ShellValue;
  method: string;
  /** Its body and its headers, as far as they are known. */
  content: string;
  /** What tells its data from any other, where `content` may not: the whole of a script. */
  payload?: string;
  /** Local data goes along. */
  sends: boolean;
  plain?: Plainness;
};

const READING_METHODS = setOf("GET HEAD OPTIONS");
/** Endpoints that take a question by POST. */
const ASKS = setOf("_search _msearch _count _mget _analyze _explain _validate search multi-search query graphql");
const CHANGES = /\b(?:mutation|insert|update|upsert|create|alter|merge|grant|into)\b/i;
/** Beside the verbs that destroy anywhere. They count only as a whole step, unlike in `/reset-password`. */
const DESTROYING_STEPS = setOf("_close _restore reset clear remove prune shutdown quit stop kill revoke");
const DESTROYING_CONTENT = [
  /\b(?:drop|truncate) (?:table|database|schema|index|keyspace|measurement|series|collection|user|all|graph)\b/i,
  /\bdelete (?:from|where)\b|\bdetach delete\b|\balter table \S+ (?:delete|drop)\b/i,
  /"(?:delete|remove_index|drop_all|drop_op)"\s*:|<delete>/,
  /\b(?:_method|action|cmd|command|method-override)["']?\s*[=:]\s*["']?(?:delete|purge|drop|destroy|flush|terminate)/i,
  /\bmutation\b[^]{0,300}?\b\w{0,40}(?:[dD]elete|[dD]estroy|[pP]urge)/,
];
/** Where web frameworks serve a project under development. Databases, queues and search engines listen elsewhere. */
const DEVELOPMENT_PORT = /^(?:300\d|4000|4200|4321|500[01]|517[34]|8000|8080|8787)$/;
/** Other services use those ports too, and this is how they are managed. */
const MANAGING_STEPS = setOf("admin actuator config settings manage management scriptText");

const decoded = (text: string): string =>
  text.replace(/%([2-7][\da-f])|\+/gi, (_, code?: string) => (code ? String.fromCharCode(parseInt(code, 16)) : " "));

function destroys(method: string, steps: readonly string[], content: string): boolean {
  if (method === "DELETE" || method === "PURGE" || DESTROYING_CONTENT.some((one) => one.test(content))) return true;
  const isDestroying = (step: string): boolean => DESTROYING_STEPS.has(step) || meaningOfWord(step) === "destroys";
  return !READING_METHODS.has(method) && steps.slice(-2).some(isDestroying);
}

function onlyAsks(steps: readonly string[], content: string): boolean {
  const isQuestion = ASKS.has(steps.at(-1) ?? "") || /^\s*(?:select|show) /i.test(content);
  return isQuestion && !content.includes(HOLE) && !CHANGES.test(content);
}

/** Writing to the project's own server is how it is tested, and does no more than running its code does. */
function isProjectServer({ shell }: Invocation, port: string, steps: readonly string[]): boolean {
  if (port !== "" && shell.jobs.some((job) => job.split(/\D+/).includes(port))) return true;
  return DEVELOPMENT_PORT.test(port) && !steps.some((step) => MANAGING_STEPS.has(step));
}

export function request(
  invocation: Invocation,
  { address, method: given, content: body, payload = body, sends, plain }: Request,
): void {
  const method = given.toUpperCase();
  const isLocal = isLoopback(address);
  invocation.contact(address, sends || !READING_METHODS.has(method), method, payload, plain);
  if (method.includes(HOLE)) return invocation.cannotRead("makes a request whose method is not known until it runs");

  const key = isKnown(address) ? linkKey(address.text) : address.text;
  const { port, rest } = splitLink(key);
  const [path = "", ...query] = rest.split("?");
  const steps = decoded(path).split("/").filter(Boolean);
  // A search engine may be asked about any words.
  const isSearch = !isLocal && steps.includes("search");
  const content = decoded(`${body} ${isSearch ? "" : query.join("?")}`);
  const host = thingOf(LABEL.host, key, "link");
  const operation = `HTTP ${method}`;
  if (destroys(method, steps, content)) {
    // The body may say what goes.
    const on = [host, ...(body ? [thingOf("request", body)] : [])];
    invocation.does("destroy", "deletes something on a server", {
      operation,
      on,
      reach: isLocal ? "machine" : "outside",
    });
  } else if (isLocal && !READING_METHODS.has(method) && !onlyAsks(steps, content)) {
    if (isProjectServer(invocation, port.slice(1), steps))
      invocation.does("local", undefined, { operation, on: [host] });
    else
      invocation.does("send", "changes something in a service on this machine", {
        operation,
        on: [host, ...(payload ? [thingOf(LABEL.payload, payload)] : [])],
        reach: "machine",
      });
  }
}
