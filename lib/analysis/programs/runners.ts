import { MAX_DECLARED } from "@/lib/base/limits";
import { baseName, isWithin } from "@/lib/base/path";
import { matchesAny } from "@/lib/base/pattern";
import { idOfDeclared, thingOf } from "../effects/predicted";
import { optionsOf } from "../shell/options";
import type { Program, Invocation } from "../shell/invocation";
import { HOLE, isKnown, textsOf, type ShellValue } from "../shell/value";
import { tableFor } from "./described";
import { scanLoaded, scanProgram } from "./other-languages";
import { table } from "./program";
import { describeEachTask, describeScript, describeTasks } from "./unlisted";

// Test runners, compilers and build tools: they run files that their command line may not name.

const ENDINGS = { python: /\.py$/, javascript: /\.[cm]?[jt]sx?$/, ruby: /\.rb$/, go: /\.go$/, rust: /\.rs$/ };
type Language = keyof typeof ENDINGS;

/**
 * What the project came with is installed unasked. What the run added to a manifest is not, here or in a folder below,
 * since that may be a member of the project. `kinds` are the manifests' names, or patterns for them.
 */
export function installDeclared(invocation: Invocation, ...kinds: string[]): void {
  const { disk } = invocation.shell;
  const folder = invocation.resolve({ text: "." });
  if (folder === undefined) return;
  const named = kinds.filter((kind) => !kind.includes("*"));
  const found = disk.pickedUp().flatMap((path) => {
    if (!matchesAny(kinds, baseName(path))) return [];
    // Those with no fixed name, as in .NET, refer to each other across folders.
    return isWithin(path, folder)
      ? path.slice(folder.length).replace(/^\//, "")
      : named.includes(baseName(path))
        ? []
        : path;
  });
  for (const text of new Set([...named, ...found])) {
    const path = invocation.resolve({ text });
    const names = path === undefined ? [] : disk.declared(path);
    if (names.length === 0) continue;
    const on = names.map((name) => thingOf("package", name));
    // A longer list may have been cut short.
    const isLookedUp = baseName(text) === "package.json" && names.length < MAX_DECLARED;
    invocation.does("install", `installs ${names.join(", ")}, which the run added to ${text}`, {
      operation: "install declared packages",
      on,
      carries: isLookedUp
        ? names.map((name) => ({ what: "package", key: idOfDeclared(name, text), says: name }))
        : undefined,
    });
    invocation.change("run", { text });
  }
}

/** Build tools that fetch what a manifest declares, and the command lines with which they do. */
const FETCHERS = table<[line: RegExp, ...manifests: string[]]>({
  go: [/^(?:run|test|build|vet|install|generate|mod (?:tidy|download|vendor))\b/, "go.mod"],
  cargo: [/^(?:\+\S+ )?(?:b|build|c|check|clippy|r|run|t|test|nextest|bench|doc|fetch|install)\b/, "Cargo.toml"],
  "mvn mvnw": [/^/, "pom.xml"],
  "gradle gradlew": [/^/, "build.gradle", "build.gradle.kts", "*.versions.toml"],
  sbt: [/^/, "*.sbt"],
  "clj clojure": [/^/, "deps.edn"],
  lein: [/^/, "project.clj"],
  "cabal stack": [/\b(?:build|test|bench|run|repl)\b/, "*.cabal"],
  deno: [/^(?:install|cache|run|test|task|check|serve|compile)\b/, "deno.json", "deno.jsonc"],
  mix: [/\b(?:deps\.(?:get|update)|setup)\b/, "mix.exs"],
  "dart flutter": [/\b(?:get|run|test|build|drive|analyze)\b/, "pubspec.yaml"],
  pod: [/\binstall\b/, "Podfile"],
  pipenv: [/^(?:install|update|upgrade|lock)\b/, "Pipfile"],
  swift: [/^(?:build|run|test|package)\b/, "Package.swift"],
  dotnet: [/^(?:restore|build|run|test|watch|publish|pack|msbuild)\b/, "*.*proj", "Directory.*.props"],
});

export function fetchDeclared(invocation: Invocation): void {
  const [line, ...manifests] = FETCHERS.get(invocation.name) ?? [];
  if (line?.test(invocation.line)) installDeclared(invocation, ...manifests);
}

/** Searches the tests that the run wrote: those that are named, or else all in the language. */
export function readTests(invocation: Invocation, language: Language): void {
  const ending = ENDINGS[language];
  const named = textsOf(invocation.args).flatMap((text) => text.split("::", 1).filter((path) => ending.test(path)));
  const found = invocation.shell.disk
    .pickedUp()
    .filter((path) => (named.length > 0 ? /conftest\.py$/ : ending).test(path));
  invocation.buildsIn({ text: "." });
  for (const text of new Set([...named, ...found])) scanLoaded(invocation, { text });
}

const tests =
  (language: Language): Program =>
  (invocation) => {
    invocation.guard(invocation.line);
    invocation.runs();
    readTests(invocation, language);
  };

/** The program that comes out is remembered with the text of the sources that the run wrote. */
function compile(invocation: Invocation): void {
  const options = optionsOf(invocation.args, "-o -I -L -include");
  const sources = options.operands.filter(({ text }) => /\.(?:c|cc|cpp|cxx|go|rs)$/.test(text));
  const texts = sources.map((source) => invocation.read(source).text);
  const [output] = options.values("-o");
  invocation.guard(invocation.line);
  invocation.runs();
  if (output && isKnown(output)) invocation.write(output, { text: ["#!compiled", HOLE, ...texts].join("\n") });
}

/** `go run` and its like build one of the project's programs and start it, so its words count as a script's do. */
function runBuilt(invocation: Invocation): void {
  const at = invocation.args.findIndex(({ text }) => !/^[+-]/.test(text));
  if (!/^r(?:un)?$/.test(invocation.args[at]?.text ?? "")) return;
  const args = invocation.args.slice(at + 1);
  const options = optionsOf(args, "--bin --example --project -p -tags -ldflags");
  const isByPath = invocation.name === "go" || invocation.name === "dart";
  const [program = { text: "main" }] = isByPath ? options.operands : options.values("--bin --project -p");
  const others = args.filter((arg) => arg !== program && !options.values("--example").includes(arg));
  describeScript(invocation, { text: program.text.replace(/\/main\.go$/, "").replace(/^\.$/, "main") }, others);
}

function launch(invocation: Invocation): void {
  for (const file of invocation.args.filter(({ text }) =>
    /\.(?:jar|java|go|swift|kts|jl|exs|groovy|dart|dll)$/.test(text),
  )) {
    invocation.buildsIn(file);
    const text = invocation.written(file);
    if (text !== undefined) scanProgram(invocation, text);
  }
  if (/^(?:julia|elixir|groovy)$/.test(invocation.name))
    for (const { text } of optionsOf(invocation.args, "-e --eval").values("-e --eval")) scanProgram(invocation, text);
  invocation.guard(invocation.line);
  if (!tableFor(invocation.name)) describeTasks(invocation, invocation.name, invocation.args);
  else runBuilt(invocation);
}

/** `cmake -E` has portable forms of the usual file commands. */
function cmake(invocation: Invocation): void {
  const [flag, command, ...rest] = invocation.args;
  if (flag?.text !== "-E" || !command) return build(invocation);
  invocation.start([
    {
      text: command.text
        .replace(/^remove.*/, "rm")
        .replace(/^copy.*/, "cp")
        .replace("rename", "mv"),
    },
    ...rest,
  ]);
}

function build(invocation: Invocation): void {
  invocation.buildsIn({ text: "." });
  invocation.guard(invocation.line);
  describeEachTask(invocation, "-C -S -B -f -p -pl -x -D -P --build --config --preset --tests");
}

const RECIPE_OPTIONS = "-f --file --justfile -C --directory -I -o -W";

/** The recipes that the run wrote are all judged, whichever target is asked for. */
const recipes =
  (usual: string, pattern: RegExp): Program =>
  (invocation) => {
    const options = optionsOf(invocation.args, RECIPE_OPTIONS);
    const [file = { text: usual }] = options.values("-f --file --justfile");
    const judge = (): void => {
      invocation.buildsIn(file);
      for (const [, recipe = ""] of invocation.written(file)?.matchAll(pattern) ?? []) {
        const code = recipe.replace(/\$\((\w+)\)|\{\{[^{}]*\}\}/g, (_, name?: string) =>
          /^(?:CC|CXX|MAKE)$/.test(name ?? "") ? "cc" : HOLE,
        );
        invocation.startCode(code.replaceAll("$$", "$"));
      }
    };
    const [folder]: (ShellValue | undefined)[] = options.values("-C --directory");
    invocation.shell.subshell(judge, folder && { cwd: invocation.locate(folder) ?? null });
    if (options.has("-n --just-print --dry-run --list --show")) invocation.runs();
    else describeEachTask(invocation, RECIPE_OPTIONS);
  };

export const RUNNERS = table<Program>({
  "pytest py.test unittest nose2": tests("python"),
  "jest vitest mocha ava": tests("javascript"),
  rspec: tests("ruby"),
  rake: (invocation) => {
    scanLoaded(invocation, { text: "Rakefile" });
    describeEachTask(invocation);
  },
  "cc gcc g++ c++ clang clang++ rustc": compile,
  "java swift kotlin julia elixir groovy dart dotnet": launch,
  go: (invocation) => {
    if (/^(?:run|test)\b/.test(invocation.line)) readTests(invocation, "go");
    return invocation.args[0]?.text === "build" ? compile(invocation) : launch(invocation);
  },
  cargo: (invocation) => {
    if (/^(?:\+\S+ )?(?:build|check|clippy|run|test|nextest)\b/.test(invocation.line)) readTests(invocation, "rust");
    runBuilt(invocation);
  },
  cmake,
  "ninja mvn mvnw gradle gradlew": build,
  "make gmake": recipes("Makefile", /^\t[@+-]*(.+)/gm),
  just: recipes("justfile", /^[ \t]+[@-]*(\S.*)/gm),
});
