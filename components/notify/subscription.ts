import { client } from "@/components/api/client";
import { fromBase64Url } from "@/lib/base/bytes";
import { sha256 } from "@/lib/base/hash";

// This browser's subscription to pushes.

const SYSTEMS = { iPhone: "iPhone", iPad: "iPad", Android: "Android", Windows: "Windows", Mac: "Mac", Linux: "Linux" };
const BROWSERS = { Edg: "Edge", Firefox: "Firefox", Chrome: "Chrome", Safari: "Safari" };

const firstIn = (names: Record<string, string>): string | undefined =>
  Object.entries(names).find(([mark]) => navigator.userAgent.includes(mark))?.[1];

export const canPush = (): boolean => "serviceWorker" in navigator && "PushManager" in window;

async function present(): Promise<PushSubscription | null> {
  const worker = canPush() ? await navigator.serviceWorker.getRegistration() : undefined;
  return worker ? worker.pushManager.getSubscription() : null;
}

/** The id under which the server would know this device. */
export async function thisDevice(): Promise<string | null> {
  const subscription = await present();
  return subscription && sha256(subscription.endpoint);
}

export async function subscribe(serverKey: string): Promise<void> {
  // First, since Safari asks only in direct answer to a tap.
  if ((await Notification.requestPermission()) !== "granted")
    throw new Error("This browser was not allowed to show notifications. Allow them in its settings for this site.");
  await navigator.serviceWorker.register("/service-worker.js");
  const { pushManager } = await navigator.serviceWorker.ready;
  // One that is left over may be someone else's, be for another server's key, or have been given up by its service.
  await (await pushManager.getSubscription())?.unsubscribe();
  const applicationServerKey = new Uint8Array(fromBase64Url(serverKey));
  const subscription = await pushManager
    .subscribe({ userVisibleOnly: true, applicationServerKey })
    .catch((cause: unknown) => {
      throw new Error("This browser could not reach its push service. A private window has none.", { cause });
    });
  const { p256dh = "", auth = "" } = subscription.toJSON().keys ?? {};
  const label = `${firstIn(BROWSERS) ?? "A browser"} on ${firstIn(SYSTEMS) ?? "a device"}`;
  await client.call("addDevice", { body: { endpoint: subscription.endpoint, keys: { p256dh, auth }, label } });
}

export async function unsubscribe(): Promise<void> {
  const subscription = await present();
  if (!subscription) return;
  await Promise.all([client.call("removeDevice", { id: sha256(subscription.endpoint) }), subscription.unsubscribe()]);
}
