import { connect } from "node:net";

type Request = { method: string; url: URL; headers: Record<string, string>; body: string };
type Reply = { status?: number; text: string };

export async function exchange(request: Request): Promise<Reply> {
  if (!/^http:\/\/(localhost|127\.0\.0\.1)[:/]/.test(request.url.href)) return overHttp(request);
  return overLoopback(request).catch((error: unknown) => {
    // The server may listen on ::1 alone. Nothing has been sent.
    if ((error as NodeJS.ErrnoException).code !== "ECONNREFUSED") throw error;
    return overHttp(request);
  });
}

/**
 * Starting node:http and resolving a name would add a fifth to the hook's time. In HTTP/1.0 the answer is all that
 * comes before the connection closes, and one cut short is not JSON.
 */
function overLoopback({ method, url, headers, body }: Request): Promise<Reply> {
  const fields = Object.entries({ ...headers, host: url.host, "content-length": Buffer.byteLength(body) });
  const head = [`${method} ${url.pathname}${url.search} HTTP/1.0`, ...fields.map((field) => field.join(": "))];
  return new Promise((resolve, reject) => {
    const chunks: Buffer[] = [];
    connect(Number(url.port || 80), "127.0.0.1")
      .on("data", (chunk: Buffer) => chunks.push(chunk))
      .on("end", () => {
        const [, status = 0, text = ""] =
          /^HTTP\/1\.\d (\d+).*?\r\n\r\n(.*)/s.exec(String(Buffer.concat(chunks))) ?? [];
        resolve({ status: Number(status), text });
      })
      .on("error", reject)
      .write(`${head.join("\r\n")}\r\n\r\n${body}`);
  });
}

async function overHttp({ method, url, headers, body }: Request): Promise<Reply> {
  const { request } = await (url.protocol === "https:" ? import("node:https") : import("node:http"));
  return new Promise((resolve, reject) => {
    request(url, { method, headers }, (response) => {
      let text = "";
      response.setEncoding("utf8").on("data", (chunk: string) => (text += chunk));
      response.on("end", () => resolve({ status: response.statusCode, text })).on("error", reject);
    })
      .on("error", reject)
      .end(body);
  });
}
