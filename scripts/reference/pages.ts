import { readFileSync } from "node:fs";
import { format, resolveConfig } from "prettier";
import { apiBlocks } from "./api";
import { commandBlocks } from "./commands";
import type { Blocks } from "./markdown";
import { settingBlocks } from "./settings";

export const PAGES: Record<string, () => Blocks> = {
  "docs/api.md": apiBlocks,
  "docs/cli.md": commandBlocks,
  "docs/settings.md": settingBlocks,
};

const BLOCK = /^(<!-- npm run docs: (.+) -->)$[^]*?^<!-- end -->$/gm;

/** A page with each marked block written anew from the code. The text around the blocks is written by hand. */
export async function refreshed(file: string, blocks: Blocks): Promise<string> {
  const text = readFileSync(file, "utf8");
  const [marked, wanted] = [[...text.matchAll(BLOCK)].map(([, , name]) => name), Object.keys(blocks)];
  if (marked.sort().join() !== wanted.sort().join())
    throw new Error(`${file} must mark each of these blocks once: ${wanted.join(", ")}.`);
  const filled = text.replace(
    BLOCK,
    (_, start: string, name: string) => `${start}\n\n${blocks[name] ?? ""}\n\n<!-- end -->`,
  );
  return format(filled, { ...(await resolveConfig(file)), filepath: file });
}
