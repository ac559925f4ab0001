// Shows pushes, and opens what they are about. It has no fetch handler and no cache, so no case stays on the device.

self.addEventListener("install", () => self.skipWaiting());

self.addEventListener("push", (event) => {
  const { title, body, url, tag } = event.data.json();
  const options = { body, tag, renotify: true, data: { url }, icon: "/icon-192.png", badge: "/badge.png" };
  event.waitUntil(self.registration.showNotification(title, options));
});

self.addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(open(self.location.origin + event.notification.data.url));
});

/** A window that shows something else is left alone, since someone may be typing in it. */
async function open(url) {
  const windows = await self.clients.matchAll({ type: "window", includeUncontrolled: true });
  const showing = windows.find((one) => one.url === url);
  return showing ? showing.focus() : self.clients.openWindow(url);
}
