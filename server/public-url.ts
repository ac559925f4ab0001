/** The origin that people and agents use. Passkeys are bound to it, so it should not change. */
export function parsePublicUrl(text: string): string {
  const url = URL.parse(text);
  if (url && /^https?:$/.test(url.protocol) && url.href === `${url.origin}/`) return url.origin;
  throw new Error(
    `The public URL must be a scheme and a host with no path, such as https://gate.example, not "${text}".`,
  );
}
