import { createDecipheriv, createECDH, createPublicKey, hkdfSync, randomBytes, verify } from "node:crypto";
import { startReceiver, type Received } from "./receiver";

const derive = (secret: Buffer, salt: Buffer, info: Buffer | string, bytes: number) =>
  Buffer.from(hkdfSync("sha256", secret, salt, info, bytes));

/** RFC 8292. Throws unless the sender holds the key that the browser subscribed with. */
function checkSender({ headers }: Received, serverKey: string, origin: string) {
  const [, signed = "", signature = "", key] = /^vapid t=(.+)\.(.+), k=(.+)$/.exec(headers.authorization ?? "") ?? [];
  const point = Buffer.from(serverKey, "base64url");
  const [x, y] = [point.subarray(1, 33), point.subarray(33)].map((half) => half.toString("base64url"));
  const jwk = createPublicKey({ format: "jwk", key: { kty: "EC", crv: "P-256", x, y } });
  const isSigned = verify(
    "sha256",
    Buffer.from(signed),
    { key: jwk, dsaEncoding: "ieee-p1363" },
    Buffer.from(signature, "base64url"),
  );
  const { aud } = JSON.parse(Buffer.from(signed.split(".")[1]!, "base64url").toString());
  if (key !== serverKey || !isSigned || aud !== origin) throw new Error("The push is not signed by the server's key.");
}

/** Stands in, on loopback, for a push service and its browsers. It decrypts as RFC 8291 says, without `web-push`. */
export async function startPushService() {
  const receiver = await startReceiver();
  const origin = `http://${receiver.host}`;
  function subscribe(serverKey: string) {
    const [pair, auth, path] = [createECDH("prime256v1"), randomBytes(16), `/${randomBytes(8).toString("hex")}`];
    const own = pair.generateKeys();
    function open(request: Received) {
      checkSender(request, serverKey, origin);
      const { bytes, headers } = request;
      if (headers["content-encoding"] !== "aes128gcm" || bytes.length > 4096) throw new Error("No service takes this.");
      const [salt, sender, record] = [bytes.subarray(0, 16), bytes.subarray(21, 86), bytes.subarray(86)];
      const secret = derive(
        pair.computeSecret(sender),
        auth,
        Buffer.concat([Buffer.from("WebPush: info\0"), own, sender]),
        32,
      );
      const key = derive(secret, salt, "Content-Encoding: aes128gcm\0", 16);
      const cipher = createDecipheriv("aes-128-gcm", key, derive(secret, salt, "Content-Encoding: nonce\0", 12));
      cipher.setAuthTag(record.subarray(-16));
      const padded = Buffer.concat([cipher.update(record.subarray(0, -16)), cipher.final()]);
      return JSON.parse(padded.subarray(0, padded.lastIndexOf(2)).toString());
    }
    const requests = () => receiver.requests.filter((request) => request.path === path);
    return {
      subscription: {
        endpoint: origin + path,
        keys: { p256dh: own.toString("base64url"), auth: auth.toString("base64url") },
      },
      requests,
      pushes: (): { title: string; body: string; url: string; tag: string }[] => requests().map(open),
    };
  }
  return Object.assign(receiver, { origin, subscribe });
}
