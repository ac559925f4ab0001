import type { LookupFunction } from "node:net";

type Request = { method: string; url: URL; headers: Record<string, string>; body: string };
type Reply = { status?: number; text: string };

const LOOPBACK = [
  { address: "127.0.0.1", family: 4 },
  { address: "::1", family: 6 },
];
const lookup: LookupFunction = (_name, _options, found) => process.nextTick(found, null, LOOPBACK);

/** The system's resolver would slow every call. A busy machine must not give up on the first address too soon. */
const TO_LOCALHOST = { lookup, autoSelectFamily: true, autoSelectFamilyAttemptTimeout: 5000 };

export async function exchange({ method, url, headers, body }: Request): Promise<Reply> {
  const { request } = await (url.protocol === "https:" ? import("node:https") : import("node:http"));
  // No connection is kept: the server could close it unnoticed while the hook copies files.
  const options = { method, headers, agent: false, ...(url.hostname === "localhost" && TO_LOCALHOST) };
  return new Promise((resolve, reject) => {
    request(url, options, (response) => {
      let text = "";
      response.setEncoding("utf8").on("data", (chunk: string) => (text += chunk));
      response.on("end", () => resolve({ status: response.statusCode, text })).on("error", reject);
    })
      .on("error", reject)
      .end(body);
  });
}
