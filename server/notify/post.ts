/** `failure` is safe to store and show: it holds nothing of the URL, and at most an error code of the answer. */
export type Outcome =
  { ok: true; rejected?: number } | { ok: false; failure: string; gone?: boolean; tooLarge?: boolean; waitMs?: number };

export type Post = {
  url: string;
  headers: Record<string, string>;
  body: string | Uint8Array<ArrayBuffer>;
  /** The answers which say that there is nobody there any more. */
  goneAt?: number[];
  /** For a receiver that can accept a request and still refuse some of what it carries. */
  rejectedIn?: (response: Response) => Promise<number>;
};

export const TIMEOUT_MS = 10_000;
const MAX_WAIT_MS = 3_600_000;

/** One attempt, which never throws and follows no redirect. */
export async function post(
  { url, headers, body, goneAt = [410], rejectedIn }: Post,
  closing: AbortSignal,
  timeoutMs = TIMEOUT_MS,
): Promise<Outcome> {
  // On Node 20, `AbortSignal.any` lets a timeout's signal be collected before it fires.
  const attempt = new AbortController();
  const abort = (): void => attempt.abort();
  const timer = setTimeout(abort, closing.aborted ? 0 : timeoutMs);
  closing.addEventListener("abort", abort);
  try {
    const response = await fetch(url, {
      method: "POST",
      headers: { "content-type": "application/json", "user-agent": "Countersign", ...headers },
      body,
      redirect: "manual",
      signal: attempt.signal,
    });
    if (response.ok) return { ok: true, ...(rejectedIn && { rejected: await rejectedIn(response) }) };
    const { status } = response;
    const detail = status >= 300 && status < 400 ? "redirects are not followed" : await errorCodeIn(response);
    return {
      ok: false,
      failure: `It answered ${status}${detail && !url.includes(detail) ? ` (${detail})` : ""}.`,
      gone: goneAt.includes(status),
      ...(status === 413 && { tooLarge: true }),
      waitMs: waitOf(response.headers.get("retry-after") ?? ""),
    };
  } catch (error) {
    if (attempt.signal.aborted) return { ok: false, failure: `It did not answer in ${timeoutMs / 1000} seconds.` };
    const code = (error as { cause?: { code?: unknown } }).cause?.code;
    return { ok: false, failure: `It could not be reached${typeof code === "string" ? ` (${code})` : ""}.` };
  } finally {
    clearTimeout(timer);
    closing.removeEventListener("abort", abort);
    // Drops whatever is left of the answer.
    abort();
  }
}

/** Slack answers with a word such as `channel_not_found`. Other text could echo the URL, so it is not kept. */
async function errorCodeIn({ body }: Response): Promise<string> {
  const first = await body
    ?.getReader()
    .read()
    .catch(() => undefined);
  const text = new TextDecoder().decode(first?.value?.subarray(0, 64));
  return /^[a-z_]{1,40}$/.test(text) ? text : "";
}

/** `Retry-After` is a number of seconds or a date. */
function waitOf(header: string): number {
  const milliseconds = /^\d+(\.\d+)?$/.test(header) ? Number(header) * 1000 : Date.parse(header) - Date.now();
  return milliseconds > 0 ? Math.min(milliseconds, MAX_WAIT_MS) : 0;
}
