import { execFileSync } from "node:child_process";
import { build } from "esbuild";
import { expect, it } from "vitest";
import { root } from "@/test/deployment";
import { scratchFolder } from "@/test/scratch-folder";
import { pagesOnDemand } from "./pages";

it("says at the start that the pages are not built", () => {
  expect(() => pagesOnDemand(scratchFolder(), 3000)).toThrow('The pages are not built. Run "npm run build"');
});

it("loads Next only for a page, and leaves dates as they are at every moment of that", async () => {
  const contents = `
    import { createRequire } from "node:module";
    import { pagesOnDemand } from "./pages";
    const loaded = () => Object.keys(createRequire(import.meta.url).cache).some((file) => file.includes("node-environment"));
    const realDate = Date;
    const seen = new Set();
    const look = () => seen.add(Date === realDate && new Date().constructor === realDate);
    const pages = pagesOnDemand(process.argv[2], 3000);
    const before = loaded();
    (function watch() { look(); setImmediate(watch); })();
    // This build is not whole, which Next finds only once it has changed the globals.
    await pages().catch(look);
    console.log(JSON.stringify({ before, after: loaded(), seen: [...seen] }));
    process.exit(0);`;
  const stdin = { contents, resolveDir: import.meta.dirname };
  const bundle = await build({ stdin, bundle: true, packages: "external", format: "esm", write: false });
  const args = ["--input-type=module", "-", scratchFolder({ ".next/BUILD_ID": "" })];
  const input = bundle.outputFiles[0].text;
  const printed = execFileSync(process.execPath, args, { cwd: root, input, encoding: "utf8" });
  expect(JSON.parse(printed.trim().split("\n").at(-1))).toEqual({ before: false, after: true, seen: [true] });
}, 60_000);
