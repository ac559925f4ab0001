import type { ServerEvent } from "@modelcontextprotocol/server";
import { hashJson } from "@/lib/base/hash";
import { DAY_MS, pause } from "@/lib/base/time";
import type { AgentRecord } from "@/lib/schema/records/runs";
import type { Context, HostedUpstream } from "../context";
import type { Feed } from "../gateway/feeds";
import { notificationOf, type Reader } from "../gateway/reading";
import { ignore } from "../gateway/request";
import { requireAgent } from "../lookup";
import { Sealed } from "./sealed";

// Change notices. A client of the 2025 protocol subscribes in one request and listens in another, which may reach
// another node. The database carries its subscriptions over.

const CHECK_MS = 2000;
const CHECKS_TO_A_HEARTBEAT = 7;
const SUBSCRIPTION_MS = 7 * DAY_MS;
const MAX_SUBSCRIPTIONS = 100;

type Listener = { context: Context; hosted: HostedUpstream; agent: AgentRecord; session?: string };

const prefixOf = ({ hosted, agent, session = "" }: Listener): string =>
  `subscription ${hashJson([hosted.settings.name, agent.id, session])} `;

export function subscriptionsOf(listener: Listener): Reader["subscriptions"] {
  const [sealed, { feedsHere }] = [new Sealed(listener.context), listener.hosted];
  const nameOf = (uri: string): string => prefixOf(listener) + listener.context.identity.key.tag(uri);
  return {
    async add(uri): Promise<void> {
      const uris = await sealed.list<string>(prefixOf(listener));
      if (uris.includes(uri)) return;
      if (uris.length >= MAX_SUBSCRIPTIONS)
        throw new Error(`A client may watch at most ${MAX_SUBSCRIPTIONS} resources.`);
      // The upstream may refuse it, and the client must hear of that now.
      const trial = listener.hosted.upstream.feeds.open(ignore);
      try {
        await trial.add(uri);
        await sealed.set(nameOf(uri), uri, SUBSCRIPTION_MS);
        await feedsHere.get(prefixOf(listener))?.add(uri);
      } finally {
        trial.close();
      }
    },
    async remove(uri): Promise<void> {
      await sealed.delete(nameOf(uri));
      feedsHere.get(prefixOf(listener))?.remove(uri);
    },
  };
}

/** Resolves once the client has left, its key is revoked, the server stops, or `check` fails. */
export async function whileListening(
  { context, agent }: Listener,
  left: AbortSignal,
  check: (count: number) => Promise<void> | void = ignore,
): Promise<void> {
  const signal = AbortSignal.any([left, context.closing]);
  try {
    for (let count = 0; ; count++) {
      await context.store.read((state) => requireAgent(state, agent.id));
      await check(count);
      await pause(CHECK_MS, signal);
    }
  } catch {
    // The stream ends, and a client that may opens another.
  }
}

/** The stream that such a client opens with GET. */
export async function* noticesFor(listener: Listener, left: AbortSignal): AsyncGenerator<string> {
  const { readable, writable } = new TransformStream<string, string>();
  const writer = writable.getWriter();
  // A notice says only that something changed, so a client that lags needs each just once.
  const waiting = new Set<string>();
  const write = (frame: string): void => {
    if (!waiting.has(frame)) writer.write(frame).catch(ignore);
    waiting.add(frame);
  };
  const publish = (event: ServerEvent): void =>
    write(`event: message\ndata: ${JSON.stringify({ jsonrpc: "2.0", ...notificationOf(event) })}\n\n`);
  const feed: Feed = listener.hosted.upstream.feeds.open(publish);
  const [sealed, prefix, ended] = [new Sealed(listener.context), prefixOf(listener), new AbortController()];
  const { feedsHere } = listener.hosted;
  feedsHere.set(prefix, feed);
  void whileListening(listener, AbortSignal.any([left, ended.signal]), async (count) => {
    if (count % CHECKS_TO_A_HEARTBEAT === 0) write(": open\n\n");
    const before = [...feed.uris];
    const uris = await sealed.list<string>(prefix);
    for (const uri of before) if (!uris.includes(uri)) feed.remove(uri);
    for (const uri of uris) if (!before.includes(uri)) await feed.add(uri).catch(ignore);
  }).then(() => writer.close().catch(ignore));
  try {
    for await (const frame of readable) {
      waiting.delete(frame);
      yield frame;
    }
  } finally {
    if (feedsHere.get(prefix) === feed) feedsHere.delete(prefix);
    ended.abort();
    feed.close();
  }
}
