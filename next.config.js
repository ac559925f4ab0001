/** @type {import("next").NextConfig} */
const config = {
  serverExternalPackages: ["@electric-sql/pglite", "postgres"],
  poweredByHeader: false,
  devIndicators: false,
  // Otherwise `next dev` writes instruction files into the project.
  agentRules: false,
  // `npm test` checks the types, so a first start need not wait for that.
  typescript: { ignoreBuildErrors: true },
  // Otherwise a lockfile in any folder above is taken for the project's root.
  turbopack: { root: import.meta.dirname },
  experimental: { agentUpgrade: false, preloadEntriesOnStart: false },
};

export default config;
