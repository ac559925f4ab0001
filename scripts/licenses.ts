import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { build } from "esbuild";
import { readManifest, root } from "./run";

const ENTRIES = ["cli/main.ts", "cli/hook/main.ts", "app/**/*.tsx", "components/**/worker.ts"];

function notice(folder: string): string {
  const { name, version, license } = readManifest(folder);
  const files = readdirSync(path.join(root, folder)).filter((file) => /^(licen[cs]e|notice)/i.test(file));
  const texts = files.map((file) => readFileSync(path.join(root, folder, file), "utf8").trim());
  return [`# ${name} ${version} (${license})`, ...texts].join("\n\n");
}

/** The build holds other packages' code, whose licences ask that their notices go with it. */
export async function writeLicenses(): Promise<void> {
  const { metafile } = await build({
    absWorkingDir: root,
    entryPoints: ENTRIES,
    outdir: "unwritten",
    write: false,
    metafile: true,
    bundle: true,
    splitting: true,
    external: ["next", "@anthropic-ai/sandbox-runtime", "*.css"],
    format: "esm",
    platform: "node",
    logLevel: "error",
  });
  const folders = Object.keys(metafile.inputs).flatMap(
    (file) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(file) ?? [],
  );
  // Tailwind's reset comes in through the style sheet.
  const notices = [...new Set([...folders, "node_modules/tailwindcss"])].sort().map(notice);
  writeFileSync(path.join(root, "THIRD-PARTY-LICENSES"), `${notices.join("\n\n")}\n`);
}
