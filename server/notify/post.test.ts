import { afterEach, beforeEach, expect, it } from "vitest";
import { startReceiver, type Receiver } from "@/test/receiver";
import { retryDelay } from "./deliver";
import { post } from "./post";

let receiver: Receiver;
beforeEach(async () => void (receiver = await startReceiver()));
afterEach(() => receiver.close());

const attempt = (timeoutMs?: number) =>
  post({ url: receiver.url, headers: {}, body: "{}" }, new AbortController().signal, timeoutMs);

it("follows no redirect", async () => {
  receiver.answerWith(307, "", { location: "/elsewhere" });
  expect(await attempt()).toMatchObject({ ok: false, failure: "It answered 307 (redirects are not followed)." });
  expect(receiver.requests).toHaveLength(1);
});

it("gives up on silence, and names a refused connection without the URL", async () => {
  receiver.answer = () => {};
  expect(await attempt(50)).toEqual({ ok: false, failure: "It did not answer in 0.05 seconds." });
  receiver.close();
  expect(await attempt()).toEqual({ ok: false, failure: "It could not be reached (ECONNREFUSED)." });
});

it.each([200, 500])("hangs up on an answer of %i that never ends", async (status) => {
  const hungUp = new Promise((resolve) => {
    receiver.answer = (response) =>
      response
        .on("close", resolve)
        .writeHead(status)
        .write("x".repeat(1 << 20));
  });
  expect((await attempt(600_000)).ok).toBe(status === 200);
  await hungUp;
});

it.each([
  ["channel_not_found", "It answered 404 (channel_not_found)."],
  ["Cannot POST /services/private_path", "It answered 404."],
  ["private_path", "It answered 404."],
])("keeps of the answer %j only an error code", async (body, failure) => {
  receiver.answerWith(404, body);
  expect(await attempt()).toMatchObject({ failure });
});

it.each([
  ["30", 30_000],
  ["99999999999999999999", 3_600_000],
  ["Fri, 01 Jan 2100 00:00:00 GMT", 3_600_000],
  ["Sat, 01 Jan 2000 00:00:00 GMT", 0],
  ["soon", 0],
])("reads Retry-After: %s", async (header, waitMs) => {
  receiver.answerWith(429, "", { "retry-after": header });
  expect(await attempt()).toMatchObject({ waitMs });
});

it("backs off to five minutes, with jitter", () => {
  expect([0, 1, 2, 6, 5000].map((attempts) => retryDelay(attempts, 0) / 1000)).toEqual([5, 10, 20, 300, 300]);
  expect(retryDelay(1, 0.5)).toBe(7500);
});
