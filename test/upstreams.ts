import path from "node:path";
import { build } from "esbuild";

const SOURCES = {
  filesystem: "node_modules/@modelcontextprotocol/server-filesystem/dist/index.js",
  library: "test/library-upstream.js",
  sample: "test/sample-upstream.js",
  till: "test/till-upstream.js",
};
export type Upstream = keyof typeof SOURCES;

/** Tests start these MCP servers many times, and from one file each starts in half the time. */
export async function bundleUpstreams(scratch: string) {
  await build({
    absWorkingDir: path.resolve(import.meta.dirname, ".."),
    entryPoints: SOURCES,
    outdir: path.join(scratch, "upstreams"),
    outExtension: { ".js": ".mjs" },
    bundle: true,
    format: "esm",
    platform: "node",
  });
}
