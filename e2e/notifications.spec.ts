import type { Page } from "@playwright/test";
import { chromiumFlags, findChromium } from "@/scripts/chromium";
import { startPushService } from "@/test/push-service";
import { startReceiver } from "@/test/receiver";
import { expect, test } from "./fixtures";
import { joinByApi } from "./people-by-api";
import { button, createAgentKey, join, openRun, withReason } from "./steps";

// The headless shell has no notifications.
test.use({ launchOptions: { executablePath: findChromium(), args: chromiumFlags }, started: false });

/** Keeps the real notifications where a test can reach them, and lets it hide a tab, which Playwright never does. */
function instrument() {
  const made: Notification[] = [];
  window.Notification = class extends Notification {
    constructor(title: string, options?: NotificationOptions) {
      super(title, options);
      made.push(this);
    }
  };
  Object.assign(window, { made });
}
const shown = (page: Page) => page.evaluate(() => (window as any).made.map(({ tag }: Notification) => tag));
const hide = (page: Page) =>
  page.evaluate(() => {
    Object.defineProperty(document, "hidden", { value: true });
    document.dispatchEvent(new Event("visibilitychange"));
  });

test("one notification a hold across hidden tabs, which opens the case", async ({ page, context, deployment }) => {
  await deployment.start();
  await context.grantPermissions(["notifications"]);
  await context.addInitScript(instrument);
  const owner = await joinByApi(page, deployment, "Owner");
  const agent = await openRun(deployment, await owner.agentKey("filesystem"));
  await agent.overwrite("earlier.txt", "a\n", "b\n");
  await page.goto("/settings?tab=notifications");
  await expect(page).toHaveTitle("(1) Settings · Countersign");

  const listed = (tab: Page) => tab.waitForResponse(/cases\?status=held/);
  await Promise.all([listed(page), page.getByLabel("Notify me of holds, halts and lost work").click()]);
  const other = await context.newPage();
  await Promise.all([listed(other), other.goto("/roles")]);
  await Promise.all([hide(page), hide(other)]);

  const held = await agent.overwrite("new.txt", "a\n", "b\n");
  await expect(other).toHaveTitle("(2) Roles · Countersign");
  await expect.poll(() => shown(page)).toEqual(["", held.id]);
  await page.evaluate(() => (window as any).made[1].dispatchEvent(new Event("click")));
  await expect(page).toHaveURL(`/cases/${held.id}`);
  await expect(page).toHaveTitle("(2) Case · Countersign");
  await expect(button(page, "Approve and sign")).toBeVisible();

  await test.step("another tab takes over, and repeats nothing", async () => {
    await Promise.all([other.waitForRequest(/events|watch/), page.close()]);
    const next = await agent.overwrite("next.txt", "a\n", "b\n");
    await expect.poll(() => shown(other)).toEqual([next.id]);
    const third = await context.newPage();
    await third.goto("/");
    await withReason(third, "Stop everything", "A key leaked.", "Halt now");
    await expect.poll(() => shown(other)).toEqual([next.id, expect.stringMatching(/^halt_/)]);
    await expect(other).toHaveTitle("Roles · Countersign");
  });
});

test("settings say that the browser refuses, and how a destination is doing", async ({ page, deployment }) => {
  const slack = await startReceiver();
  try {
    await deployment.start({ COUNTERSIGN_SLACK_URL: slack.url });
    await page.addInitScript(() => Object.defineProperty(Notification, "permission", { value: "denied" }));
    await joinByApi(page, deployment, "Owner");
    await page.goto("/settings?tab=notifications");
    await expect(page.getByText("This browser blocks notifications")).toBeVisible();
    await expect(page.getByLabel("Notify me of holds, halts and lost work")).toBeDisabled();

    const row = page.getByRole("group", { name: "Slack" });
    slack.answerWith(404, "no_service");
    await button(row, "Send a test").click();
    await expect(row).toContainText("The test failed. It answered 404 (no_service).");
    await expect(row).toContainText("Failing");
    slack.answerWith(200);
    await button(row, "Send a test").click();
    await expect(row).toContainText("Working");
  } finally {
    slack.close();
  }
});

test("a phone is pushed a hold, and a tap opens it after the session has lapsed", async ({
  page,
  context,
  deployment,
}) => {
  const service = await startPushService();
  try {
    await deployment.start({ COUNTERSIGN_PUSH_ORIGINS: service.origin });
    await context.grantPermissions(["notifications"]);
    let phone!: ReturnType<typeof service.subscribe>;
    await context.exposeFunction("subscribeAtService", (key: number[]) => {
      phone = service.subscribe(Buffer.from(key).toString("base64url"));
      return phone.subscription;
    });
    // Chromium's own push service is on the internet.
    await context.addInitScript(() => {
      const present = () => {
        const json = JSON.parse(localStorage.subscription ?? "null");
        return json && { ...json, toJSON: () => json, unsubscribe: async () => delete localStorage.subscription };
      };
      PushManager.prototype.getSubscription = async () => present();
      PushManager.prototype.subscribe = async ({ applicationServerKey }: any) => {
        localStorage.subscription = JSON.stringify(await (window as any).subscribeAtService([...applicationServerKey]));
        return present();
      };
    });
    await join(page, deployment.setupLink, "Ana", "passkey");
    const agent = await openRun(deployment, await createAgentKey(page, "filesystem"));
    await page.setViewportSize({ width: 375, height: 700 });
    await page.goto("/settings?tab=notifications");
    const devtools = await context.newCDPSession(page);

    await test.step("the app can be installed", async () => {
      const { errors } = await devtools.send("Page.getAppManifest");
      const { installabilityErrors } = await devtools.send("Page.getInstallabilityErrors");
      expect([...errors, ...installabilityErrors.filter(({ errorId }) => errorId !== "in-incognito")]).toEqual([]);
    });

    const registered = new Promise<string>((resolve) =>
      devtools.on(
        "ServiceWorker.workerRegistrationUpdated",
        ({ registrations: [one] }) => one && resolve(one.registrationId),
      ),
    );
    await devtools.send("ServiceWorker.enable");
    const [worker] = await Promise.all([
      context.waitForEvent("serviceworker"),
      button(page, "Turn on for this device").click(),
    ]);
    await expect(page.getByRole("list", { name: "Your devices" })).toContainText("This device");

    const held = await agent.overwrite("<b>plan.txt", "a\n", "b\n");
    await expect.poll(() => phone.pushes()).toHaveLength(1);
    const data = JSON.stringify(phone.pushes()[0]);
    await devtools.send("ServiceWorker.deliverPushMessage", {
      origin: deployment.url,
      registrationId: await registered,
      data,
    });
    const onScreen = () =>
      worker.evaluate(async () =>
        (await (self as any).registration.getNotifications()).map(
          ({ title, body }: Notification) => `${title}\n${body}`,
        ),
      );
    await expect
      .poll(onScreen)
      .toEqual([expect.stringMatching(/^Held for 1 signature.*\nAna’s agent .* in project\n.*<b>plan/)]);

    await test.step("a tap leads through signing in to the case", async () => {
      await context.clearCookies();
      // Only a real tap lets a worker open a window.
      const opened = await worker.evaluate(async () => {
        const scope = self as any;
        const [notification] = await scope.registration.getNotifications();
        return new Promise<string>((resolve) => {
          scope.clients.openWindow = resolve;
          const tap = new scope.NotificationEvent("notificationclick", { notification });
          scope.dispatchEvent(Object.assign(tap, { waitUntil() {} }));
        });
      });
      await page.goto(opened);
      await button(page, "Sign in with a passkey").click();
      await expect(page).toHaveURL(`/cases/${held.id}`);
      await expect(button(page, "Approve and sign").first()).toBeVisible();
      expect([await onScreen(), await worker.evaluate(() => caches.keys())]).toEqual([[], []]);
    });

    await test.step("signing out turns it off", async () => {
      await page.setViewportSize({ width: 1280, height: 700 });
      await page.goto("/settings?tab=notifications");
      await button(page, "Sign out").click();
      await button(page, "Sign in with a passkey").click();
      await expect(button(page, "Turn on for this device")).toBeVisible();
      await expect(page.getByRole("list", { name: "Your devices" })).toHaveCount(0);
    });
  } finally {
    service.close();
  }
});
