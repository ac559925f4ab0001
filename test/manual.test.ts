import { existsSync, readdirSync, readFileSync } from "node:fs";
import path from "node:path";
import type { Command } from "commander";
import { describe, expect, it } from "vitest";
import { shippedPackFiles } from "@/server/shipped-packs";
import { buildProgram } from "@/cli/program/program";
import { routes } from "@/lib/client/routes/table";
import { Constitution } from "@/lib/policy/constitution";
import { loadPack } from "@/lib/policy/pack";
import { FIELDS } from "@/lib/policy/pack-schema";
import { seatNameSchema } from "@/lib/schema/hearing";
import { VARIABLES } from "@/server/settings/variables";
import { readManual, readPage, root } from "./manual";

const pages = readManual();
const everything = pages.map(({ text }) => text).join("\n");
const all = (text: string, pattern: RegExp) => [...text.matchAll(pattern)].map((match) => match[1] ?? match[0]);
const set = (items: string[]) => [...new Set(items)].sort();
const spans = (text: string) => all(text, /`([^`]+)`/g);

const sources = ["app", "bin", "cli", "components", "lib", "server"]
  .flatMap((folder) => readdirSync(path.join(root, folder), { recursive: true }).map((name) => `${folder}/${name}`))
  .filter(
    (file) => /\.(ts|tsx|js|cjs)$/.test(file) && !file.includes(".test.") && !file.endsWith("settings/variables.ts"),
  )
  .map((file) => readFileSync(path.join(root, file), "utf8"))
  .join("\n");

describe("links", () => {
  /** As GitHub makes them. */
  const anchorsOf = (file: string) =>
    all(readPage(file).prose, /^#+ (.*)$/gm).map((heading) =>
      heading
        .toLowerCase()
        .replace(/[^\p{L}\p{N} _-]/gu, "")
        .replaceAll(" ", "-"),
    );
  const resolves = (from: string, link: string) => {
    const [name, anchor] = link.split("#");
    const file = name ? path.join(path.dirname(from), name) : from;
    return existsSync(path.join(root, file)) && (anchor === undefined || anchorsOf(file).includes(anchor));
  };

  it("lead to a file and a heading", () => {
    const links = pages.flatMap(({ file, prose }) => all(prose, /\]\((?!https?:)([^)]+)\)/g).map((to) => [file, to]));
    expect(links.length).toBeGreaterThan(pages.length);
    expect(links.filter(([from, to]) => !resolves(from, to))).toEqual([]);
  });

  it("in comments and messages do too", () => {
    expect(all(sources, /\bdocs\/[\w-]+\.md(?:#[\w-]+)?/g).filter((link) => !resolves("", link))).toEqual([]);
  });

  it("in the README reach every page", () => {
    const linked = all(readPage("README.md").prose, /\]\((docs\/[\w-]+\.md)/g);
    expect(set(["README.md", ...linked])).toEqual(set(pages.map(({ file }) => file)));
  });
});

describe("the command line", () => {
  const walk = (command: Command, name: string[]): [string, string[]][] =>
    command.commands.flatMap((child) => {
      const words = [...name, child.name()];
      return [[words.join(" "), child.options.map(({ long }) => long)], ...walk(child, words)];
    });
  const flagsOf = new Map([["help", []], ...walk(buildProgram(root), [])]);
  const groups = ["help", "key", "local", "pack", "sso", "stream", "retention", "legal-hold"];
  const flagsIn = (text: string) => all(text, /(?<![\w-])--[a-z][a-z-]*/g);
  const commandOf = (line: string) => {
    const [first = "", second = ""] = line.split(/\s+/);
    const isGroup = first !== "help" && groups.includes(first);
    return isGroup || flagsOf.has(`${first} ${second}`) ? `${first} ${second}`.trim() : first;
  };

  it("takes every command that a page shows", () => {
    const lines = pages.flatMap(({ prose, blocks }) => [
      ...spans(prose),
      ...blocks.filter(({ language }) => language === "sh").flatMap(({ code }) => code.split("\n")),
    ]);
    const shown = lines.flatMap((line) => all(line, /(?:^|\$\(|npx |=\S+ )countersign ([a-z].*?)(?: -- | +#|\)|$)/g));
    const isWrong = (line: string) => {
      const flags = flagsOf.get(commandOf(line));
      return !flags || flagsIn(line).some((flag) => flag !== "--json" && !flags.includes(flag));
    };
    expect(shown.length).toBeGreaterThan(pages.length);
    expect(shown.filter(isWrong)).toEqual([]);
  });
});

describe("the API", () => {
  const ROUTE = /\b(?:GET|POST|DELETE) \/api\/[\w/:.-]*\w/g;
  const real = Object.values(routes).map(({ method, path }) => `${method} ${path}`);
  const outsideTheTable = ["POST /api/v1/mcp/NAME", "GET /api/live", "GET /api/ready", "GET /api/metrics"];

  it("has every route that a page names", () => {
    expect(set(all(everything, ROUTE))).toEqual(set([...real, ...outsideTheTable]));
  });
});

describe("settings", () => {
  const SETTING = /\bCOUNTERSIGN_[A-Z_]*[A-Z]\b/g;
  const seats = seatNameSchema.options.map((seat) => `COUNTERSIGN_${seat.toUpperCase().replace("-", "_")}`);
  // The host names providers, and this one is the usual example.
  const example = "COUNTERSIGN_OLLAMA_URL";
  const listed = Object.values(VARIABLES).flatMap(Object.keys);
  const real = set([...all(listed.join(" "), SETTING), example]);

  it("in the table are those that the code reads", () => {
    expect(set([...all(sources, SETTING), ...seats])).toEqual(real);
  });

  it("that a page names exist", () => {
    expect(real).toEqual(expect.arrayContaining(all(everything, SETTING)));
  });
});

describe("packs", () => {
  const yaml = pages.flatMap(({ blocks }) =>
    blocks.filter(({ language }) => language === "yaml").map(({ code }) => code),
  );
  const shipped = (name: string) => loadPack(readFileSync(shippedPackFiles(root).get(name), "utf8"));
  const firstField = (code: string) => /^\w+/.exec(code)?.[0] ?? "";
  const startingWith = (fields: string[]) =>
    yaml.filter((code) => fields.includes(firstField(code))).map((code) => [code.split("\n")[0], code]);

  it.each(startingWith(["pack"]))("compiles %s", (_, code) => {
    const pack = loadPack(code);
    expect(new Constitution([pack, ...pack.source.uses.map(shipped)]).roles.size).toBeGreaterThan(0);
  });

  it.each(startingWith(FIELDS[""].filter((field) => field !== "pack")))("compiles a pack's %s", (_, code) => {
    expect(() => loadPack(`pack: part\n${code}`)).not.toThrow();
  });

  it.each(startingWith(FIELDS.tools))("compiles a tool's %s", (_, code) => {
    expect(() => loadPack(`pack: part\ntools:\n t:\n  kind: write\n${code.replace(/^/gm, "  ")}`)).not.toThrow();
  });

  it("have each field in the manual", () => {
    const words = spans(readPage("docs/packs.md").prose + readPage("docs/court.md").prose);
    const court = all(readPage("docs/court.md").text, /^ {2}(\w+):/gm);
    expect([...words, ...court]).toEqual(expect.arrayContaining(Object.values(FIELDS).flat()));
  });
});
