import { readdirSync, readFileSync } from "node:fs";
import path from "node:path";
import type { NextConfig } from "next";

// Next compiles this file to CommonJS, and only to build. The server reads what the build recorded of it.
const root = __dirname;

/** The YAML texts in these folders, by name. */
function textsIn(...folders: string[]): Record<string, string> {
  const files = folders.flatMap((folder) => readdirSync(path.join(root, folder), { withFileTypes: true }));
  return Object.fromEntries(
    files
      .filter(({ name }) => name.endsWith(".yaml"))
      .map(({ name, parentPath }) => [path.parse(name).name, readFileSync(path.join(parentPath, name), "utf8")]),
  );
}

const everywhere = [
  { key: "x-content-type-options", value: "nosniff" },
  { key: "x-frame-options", value: "DENY" },
  { key: "referrer-policy", value: "same-origin" },
];
// A worker obeys the policy of its own script, not its page's.
const workers = [{ key: "content-security-policy", value: "default-src 'self'; frame-ancestors 'none'" }];

const config: NextConfig = {
  serverExternalPackages: ["@electric-sql/pglite", "postgres"],
  // A page with a nonce is rendered for each request, when the working folder may be any.
  env: {
    LAB_FILES: JSON.stringify({
      demos: textsIn("packs/demos"),
      demoPacks: textsIn("packs/demos/packs"),
      packs: textsIn("packs", "examples/packs"),
    }),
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
  turbopack: { root },
  experimental: {
    agentUpgrade: false,
    preloadEntriesOnStart: false,
    // Otherwise the server writes into its own installation.
    isrFlushToDisk: false,
  },
};

export default config;
