import { createHmac } from "node:crypto";
import type { Context } from "../context";
import type { Destination } from "../settings/destinations";
import { appendCheckpoint } from "./anchor";
import type { Message } from "./message";
import type { Delivery } from "./outbox";
import { post, type Outcome } from "./post";
import { slackBody } from "./slack";

/** How many messages one request carries, and the pause after it. Slack takes about one request a second. */
export const PACE: Record<Destination["kind"], { atOnce: number; pauseMs: number }> = {
  slack: { atOnce: 1000, pauseMs: 1000 },
  webhook: { atOnce: 1, pauseMs: 0 },
  "anchor-webhook": { atOnce: 1, pauseMs: 0 },
  "anchor-file": { atOnce: 1, pauseMs: 0 },
};

/** One request, in the destination's own format. */
export function send(
  { publicUrl, closing }: Context,
  destination: Destination,
  deliveries: [Delivery<Message>, ...Delivery<Message>[]],
): Promise<Outcome> {
  const { url } = destination;
  switch (destination.kind) {
    case "slack": {
      const messages = deliveries.map(({ message }) => message);
      return post({ url, headers: {}, body: slackBody(messages, publicUrl) }, closing);
    }
    case "anchor-file":
      return appendCheckpoint(url, deliveries[0].message);
    case "anchor-webhook":
    case "webhook": {
      const [{ id, message }] = deliveries;
      const body = JSON.stringify(message);
      return post({ url, headers: signedHeaders(destination.keys, id, body), body }, closing);
    }
  }
}

/** Standard Webhooks: one signature for each secret, so that a receiver may hold any of them. */
export function signedHeaders(keys: Uint8Array[], id: string, body: string): Record<string, string> {
  const timestamp = String(Math.floor(Date.now() / 1000));
  const signatures = keys.map((key) => createHmac("sha256", key).update(`${id}.${timestamp}.${body}`).digest("base64"));
  return {
    "webhook-id": id,
    "webhook-timestamp": timestamp,
    "webhook-signature": signatures.map((signature) => `v1,${signature}`).join(" "),
  };
}
