import { readdirSync, readFileSync } from "node:fs";
import path from "node:path";

/** The YAML texts in these folders, by name. */
function textsIn(...folders) {
  const files = folders
    .flatMap((folder) => readdirSync(path.join(import.meta.dirname, folder)).map((file) => path.join(import.meta.dirname, folder, file)))
    .filter((file) => file.endsWith(".yaml"));
  return Object.fromEntries(files.map((file) => [path.parse(file).name, readFileSync(file, "utf8")]));
}

const everywhere = [
  { key: "x-content-type-options", value: "nosniff" },
  { key: "x-frame-options", value: "DENY" },
  { key: "referrer-policy", value: "same-origin" },
];
// A worker obeys the policy of its own script, not its page's.
const workers = [{ key: "content-security-policy", value: "default-src 'self'; frame-ancestors 'none'" }];

/** @type {import("next").NextConfig} */
const config = {
  serverExternalPackages: ["@electric-sql/pglite", "postgres"],
  // A page with a nonce is rendered for each request, when the working folder may be any.
  env: {
    LAB_FILES: JSON.stringify({ demos: textsIn("packs/demos"), demoPacks: textsIn("packs/demos/packs"), packs: textsIn("packs", "examples/packs") }),
  },
  headers: () => [
    { source: "/:path*", headers: everywhere },
    { source: "/_next/static/:path*", headers: workers },
  ],
  poweredByHeader: false,
  devIndicators: false,
  // Otherwise `next dev` writes instruction files into the project.
  agentRules: false,
  // `npm test` checks the types, so a first start need not wait for that.
  typescript: { ignoreBuildErrors: true },
  // Otherwise a lockfile in any folder above is taken for the project's root.
  turbopack: { root: import.meta.dirname },
  experimental: {
    agentUpgrade: false,
    preloadEntriesOnStart: false,
    // Otherwise the server writes into its own installation.
    isrFlushToDisk: false,
  },
};

export default config;
