import { Refusal } from "@/lib/base/errors";

/** Those of Chrome and its kin, Firefox, Safari and Edge. */
const OF_BROWSERS = [
  /^fcm\.googleapis\.com$/,
  /^jmt\d+\.google\.com$/,
  /\.push\.services\.mozilla\.com$/,
  /\.push\.apple\.com$/,
  /\.notify\.windows\.com$/,
];

/** Anyone who is signed in names an endpoint, so the server posts only to services that it or its host knows. */
export function isPushService(endpoint: string, ownOrigins: readonly string[]): boolean {
  const url = URL.parse(endpoint);
  if (!url || url.username || url.password || !/^https?:$/.test(url.protocol)) return false;
  if (ownOrigins.includes(url.origin)) return true;
  return url.protocol === "https:" && OF_BROWSERS.some((service) => service.test(url.host));
}

export function requirePushService(endpoint: string, ownOrigins: readonly string[]): void {
  if (isPushService(endpoint, ownOrigins)) return;
  const remedy = "Whoever runs the server can add its origin to COUNTERSIGN_PUSH_ORIGINS.";
  throw new Refusal("bad_request", `This server does not know this browser's push service. ${remedy}`);
}
