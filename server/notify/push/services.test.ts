import { expect, it } from "vitest";
import { readPushOrigins } from "../../settings/destinations";
import { isPushService } from "./services";

// Only text is judged here. Nothing is contacted.

it.each([
  ["https://fcm.googleapis.com/fcm/send/a", true],
  ["https://updates.push.services.mozilla.com/wpush/v2/a", true],
  ["https://web.push.apple.com/a", true],
  ["https://wns2-par02p.notify.windows.com/w/?token=a", true],
  ["https://push.example/a", true],
  ["https://push.example:8443/a", false],
  ["http://fcm.googleapis.com/a", false],
  ["https://fcm.googleapis.com:8443/a", false],
  ["https://fcm.googleapis.com.inside.example/a", false],
  ["https://fcm.googleapis.com@inside.example/a", false],
  ["https://inside.example/.push.apple.com", false],
  ["https://inside.example\\.push.apple.com/", false],
  ["blob:https://push.example/a", false],
  ["https://localhost/a", false],
  ["https://10.0.0.1/a", false],
  ["https://[::1]/a", false],
])("takes %s for a push service: %s", (endpoint, is) => {
  expect(isPushService(endpoint, readPushOrigins({ COUNTERSIGN_PUSH_ORIGINS: "https://push.example/" }))).toBe(is);
});

it.each(["push.example", "https://push.example/path"])("refuses the origin %s", (origin) => {
  expect(() => readPushOrigins({ COUNTERSIGN_PUSH_ORIGINS: origin })).toThrow("must list origins");
});
