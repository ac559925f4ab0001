import { sha256 } from "@/lib/base/hash";
import { clip } from "@/lib/base/text";
import type { Context } from "../../context";
import { isAboutCase, type Message } from "../message";
import { post, type Outcome } from "../post";
import { wordingOf } from "../wording";
import { noteOutcome, type Device } from "./devices";
import { isPushService } from "./services";

/** Two such texts fit a push's 4 kB, whatever their characters. */
const TEXT_LENGTH = 300;
const USUAL_SECONDS = 24 * 3600;

/** What public/service-worker.js shows. One with the same `tag` takes the place of the last. */
function payloadOf(message: Message): { title: string; body: string; url: string; tag: string } {
  const { headline, whose, what } = wordingOf(message);
  const body = [whose, what].flatMap((text) => (text ? [clip(text, TEXT_LENGTH)] : [])).join("\n");
  const { pathname, search } = new URL(message.data.url);
  return { title: headline, body, url: pathname + search, tag: "id" in message.data ? message.data.id : message.type };
}

/** A push service keeps a message for a phone that is off, but not past the end of the hold. */
function secondsToKeep(message: Message, now: string): number {
  const end = isAboutCase(message) ? message.data.expiresAt : null;
  return end === null ? USUAL_SECONDS : Math.max(0, Math.floor((Date.parse(end) - Date.parse(now)) / 1000));
}

/** One attempt, encrypted for the device. A device that its service no longer knows is deleted. */
export async function push(context: Context, device: Device, message: Message): Promise<Outcome> {
  const outcome = await attempt(context, device, message);
  // Our own shutdown is not the device's failure.
  if (outcome.ok || !context.closing.aborted) await noteOutcome(context.database, device, outcome);
  return outcome;
}

async function attempt(
  { identity, publicUrl, settings, now, closing }: Context,
  { endpoint, p256dh, auth }: Device,
  message: Message,
): Promise<Outcome> {
  if (!isPushService(endpoint, settings.pushOrigins))
    return { ok: false, failure: "This server no longer posts to its push service." };
  const { generateRequestDetails } = await import("web-push");
  const payload = payloadOf(message);
  const { protocol, hostname } = new URL(publicUrl);
  const subject = protocol === "https:" ? publicUrl : `mailto:countersign@${hostname}`;
  const { headers, body } = generateRequestDetails({ endpoint, keys: { p256dh, auth } }, JSON.stringify(payload), {
    vapidDetails: { subject, ...identity.key.vapid },
    TTL: secondsToKeep(message, now()),
    urgency: "high",
    topic: sha256(payload.tag).slice(0, 32),
  });
  const named = Object.fromEntries(new Headers(headers));
  return post({ url: endpoint, headers: named, body: new Uint8Array(body), goneAt: [404, 410] }, closing);
}
