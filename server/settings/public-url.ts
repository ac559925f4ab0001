import { httpUrl } from "./env";

/** The origin that people and agents use. Passkeys are bound to it, so it should not change. */
export function parsePublicUrl(text: string): string {
  const url = httpUrl(text);
  if (url && url.href === `${url.origin}/`) return url.origin;
  throw new Error(
    `The public URL must be a scheme and a host with no path, such as https://gate.example, not "${text}".`,
  );
}
