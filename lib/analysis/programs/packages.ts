import { isJsonObject, own, type Json } from "@/lib/base/json";
import { setOf } from "@/lib/base/text";
import type { Install } from "../effects/predicted";
import type { Invocation } from "../shell/invocation";
import type { Installer } from "../shell/shell";
import { isKnown, literal, textsOf, type ShellValue } from "../shell/value";
import type { CommandLine } from "./command-line";
import { isSet, operandsOf, valuesOf } from "./conditions";
import { installDeclared, readTests } from "./runners";
import { tableFor, type Addition, type Extension } from "./described";
import { actsOnGate } from "./gate";
import { scanLoaded } from "./other-languages";
import { table } from "./program";
import { describeTasks } from "./unlisted";

// What the package managers' tables cannot say: which packages are fetched, and which scripts and programs then run.

type Registry = Install["registry"];

const MAX_PACKAGES = 100;
/** Tools that projects keep among their dependencies, so that `npx` finds them without a download. */
const USUAL_TOOLS = setOf(`
  tsc tsx ts-node eslint prettier biome jest vitest mocha playwright cypress vite next webpack rollup esbuild turbo nx
  prisma drizzle-kit tailwindcss stylelint rimraf
`);
/** Options and variables that give a package manager another source, other settings, or another choice of release. */
const SETTING_OPTION =
  /registry|^--(?:(?:extra-|default-)?index(?:-url)?|find-links|source|(?:user|global)config|config(?:-file|\..*)?|no-config|isolated|use-yarnrc|(?:https-)?proxy|tag|before|pre|prerelease|allow-prereleases)$/;
const SETTING_VARIABLE =
  /^(?:p?npm_config_\S*(?:registry|config|proxy|prefix|tag|home)|bun_config_registry|yarn_\w*(?:registry|rc_filename)\w*|(?:pip|uv)_\w*(?:index|find_links|config|proxy|pre)\w*|home|xdg_config_\w+|(?:https?|all)_proxy)$/i;
const SETTINGS_FILES = {
  npm: [".npmrc", ".yarnrc", ".yarnrc.yml", "bunfig.toml"],
  pypi: ["uv.toml"],
};
const NAMES_SOURCE =
  /^\uFFFD$|index-url|find-links|\[\[(?:tool\.\w+\.)?(?:index|source)\]|(?:^|\n) {0,20}\S{0,200}registry\w*"?\s*[=:"]/i;

/** The last word of the subcommand, in its usual spelling. Empty where the table has none for the line. */
const verbOf = ({ command, words }: CommandLine): string => command.operation?.split(" ").at(-1) ?? words.at(-1) ?? "";

/** A container has settings of its own. */
const installerOf = (invocation: Invocation): Installer => ({
  program: invocation.name,
  folder: invocation.shell.scope.mounts ? undefined : invocation.resolve({ text: "." }),
});

function install(invocation: Invocation, line: CommandLine, registry: Registry, specs: readonly ShellValue[]): void {
  const { installs } = invocation.shell.reading;
  for (const spec of specs) {
    if (/^(?:\.|\/|file:)|^[^:]*\.(?:whl|tgz|tar\.gz)$/.test(spec.text)) {
      if (invocation.look(spec).remote) invocation.usesDownload("installs a download that has not been read", spec);
    } else if (!isKnown(spec) || spec.text.includes(":") || installs.length >= MAX_PACKAGES) invocation.does("install");
    else installs.push({ registry, spec: spec.text, ...installerOf(invocation) });
  }
  const { scope, disk } = invocation.shell;
  const settings = [
    ...[...scope.variables.keys()].filter((name) => SETTING_VARIABLE.test(name)),
    ...line.options.flatMap(({ spellings }) => spellings.filter((name) => SETTING_OPTION.test(name))),
  ];
  // A manifest is edited for many reasons, and what it has locked stays as it is.
  const names = [...SETTINGS_FILES[registry], ...(registry === "pypi" && specs.length > 0 ? ["pyproject.toml"] : [])];
  const files = names.flatMap((text) => invocation.resolve({ text }) ?? []);
  if (
    settings.some((name) => /registry|index|find.links/i.test(name)) ||
    files.some((path) => NAMES_SOURCE.test(disk.written(path) ?? ""))
  )
    invocation.does("install", "installs from another registry");
  else if (settings.length > 0 && specs.length > 0)
    invocation.does("install", "installs by other settings than this machine's");
}

/** `npx` and its like: fetch a package if it is missing, and run it. */
function fetchAndRun(invocation: Invocation, line: CommandLine, registry: Registry): Addition {
  const [program, ...rest] = line.rest;
  const named = valuesOf(line, "--package --from --spec");
  const isHere = ({ text }: ShellValue): boolean =>
    registry === "npm" && (invocation.look({ text: `node_modules/.bin/${text}` }).exists ?? USUAL_TOOLS.has(text));
  const isFetched = program && named.length === 0 && !isHere(program) && !isSet(line, "--no-install --no");
  const specs = [...named, ...valuesOf(line, "--with"), ...(isFetched ? [program] : [])];
  if (specs.length > 0) install(invocation, line, registry, specs);
  if (!program) return {};
  // A scoped package is most often started by its last name, or by its scope's if that name is `cli`.
  const text = program.text.replace(/(?<=.)(?:@|==).*/, "").replace(/^@([\w-]+)\/cli$|^@[\w-]+\//, "$1");
  const bare = text.replace(/-(?:cli|tools)$/, "");
  return {
    printed: invocation.invoke([{ ...program, text: !tableFor(text) && tableFor(bare) ? bare : text }, ...rest]),
  };
}

function installListed(invocation: Invocation, text: string): void {
  invocation.worksIn({ text: "." });
  invocation.buildsIn({ text });
  if (text === "package.json") invocation.shell.reading.manifests.push(installerOf(invocation));
  installDeclared(invocation, text, ...(text === "Gemfile" ? ["*.gemspec"] : []));
}

/** Scripts of a `package.json` that the run changed. Where only fragments are known, each script in them counts. */
function packageScripts(invocation: Invocation, name: string): void {
  const text = invocation.written({ text: "package.json" }) ?? "";
  const wanted = [`pre${name}`, name, `post${name}`];
  for (const [pair] of text.matchAll(/"[\w:.-]{1,100}"\s*:\s*"(?:[^"\\\n\t]|\\["\\/nt]){0,5000}"/g)) {
    const entry = JSON.parse(`{${pair}}`) as Json;
    for (const code of isJsonObject(entry) ? wanted.map((key) => own(entry, key)) : [])
      if (typeof code === "string") invocation.startCode(code);
  }
}

/** All but npm itself take a name that is no script for an installed program. */
function runScript(invocation: Invocation, words: readonly ShellValue[]): Addition {
  const [script] = words;
  if (!script) return {};
  const { text } = script;
  if (invocation.name === "bun" && /\.[cm]?[jt]sx?$/.test(text))
    return { printed: invocation.start([{ text: "node" }, ...words]) };
  packageScripts(invocation, text);
  invocation.buildsIn({ text: "package.json" });
  if (/^t(?:est|$)/.test(text)) readTests(invocation, "javascript");
  if (text === "test") return {};
  const isProgram = invocation.name !== "npm" && !/^(?:build|install)$/.test(text) && invocation.shell.knows(text);
  if (isProgram || text === "countersign") return { printed: invocation.invoke(words) };
  // Among Node's scripts, this name seldom means a mere build.
  if (/^release(?::|$)/.test(text))
    invocation.does("unknown", "seems to publish a release", { operation: `${invocation.name} run ${text}` });
  else describeTasks(invocation, `${invocation.name} run`, words);
  return {};
}

function removes(invocation: Invocation, line: CommandLine): Addition {
  const names = operandsOf(line);
  if (textsOf(names).includes("countersign")) actsOnGate(invocation);
  // Node's packages are the project's, and its manifest can bring them back.
  const isShared = line.words.includes("pip") || invocation.name === "pip" || isSet(line, "--global");
  if (!isShared || (names.every(isKnown) && valuesOf(line, "--requirement").length === 0)) return {};
  return {
    outcomes: [{ kind: "destroy", reach: "machine", bulk: true, says: "removes packages that it does not name" }],
  };
}

const NODE_VERBS = table<Extension>({
  "install add update link ci": (invocation, line) => {
    install(invocation, line, "npm", operandsOf(line));
    for (const script of ["install", "prepare"]) packageScripts(invocation, script);
    if (!isSet(line, "--global") && line.words[0] !== "global") installListed(invocation, "package.json");
    else if (valuesOf(line, "--prefix").length > 0) invocation.worksIn({ text: "." });
  },
  "uninstall remove": removes,
  "npx dlx x": (invocation, line) => fetchAndRun(invocation, line, "npm"),
  exec: (invocation, line): Addition => {
    if (invocation.name === "pnpm" && !isSet(line, "--shell-mode")) return { printed: invocation.invoke(line.rest) };
    // Yarn and Bun hand a single argument to a shell.
    if (line.rest.length === 1) invocation.startCode(line.rest[0]?.text ?? "");
    return line.rest.length === 1 ? {} : { printed: invocation.invoke(line.rest) };
  },
  node: (invocation, line) => ({ printed: invocation.invoke([{ text: "node" }, ...line.rest]) }),
  "workspace foreach": (invocation, line) => ({
    printed: invocation.invoke([{ text: invocation.name }, ...line.rest]),
  }),
  run: (invocation, line) => runScript(invocation, [...operandsOf(line), ...line.rest]),
  "test start stop restart": (invocation, line) => runScript(invocation, [{ text: verbOf(line) }]),
  "pack publish version": (invocation, line) => packageScripts(invocation, verbOf(line)),
});

function node(invocation: Invocation, line: CommandLine): Addition | undefined {
  const verb = verbOf(line);
  const [code] = invocation.name === "bun" ? valuesOf(line, "--eval --print") : [];
  if (code) return { printed: invocation.invoke([{ text: "node" }, { text: "-e" }, code]) };
  if (verb !== "") return NODE_VERBS.get(verb)?.(invocation, line) as Addition | undefined;
  const [name] = line.rest;
  if (!name || invocation.shell.knows(name.text) || /[:.]/.test(name.text)) return runScript(invocation, line.rest);
  runScript(invocation, line.rest);
  // It may as well be a program that no table has.
  return { printed: invocation.invoke(line.rest) };
}

function installPython(invocation: Invocation, line: CommandLine): void {
  const isSynced = line.words.join(" ") === "pip sync";
  const lists = [...valuesOf(line, "--requirement"), ...(isSynced ? operandsOf(line) : [])];
  const listed = lists.flatMap((path) => invocation.written(path)?.split("\n") ?? []).map((text) => text.trim());
  const specs = [...(isSynced ? [] : operandsOf(line)), ...valuesOf(line, "--editable --with")];
  const addresses = lists.filter(({ text }) => text.includes("://"));
  install(invocation, line, "pypi", [
    ...specs,
    ...addresses,
    ...listed.filter((text) => /^\w/.test(text)).map(literal),
  ]);
  if (listed.some((text) => /^-(?:[if]|-(?:extra-)?index-url|-find-links)\b|^-e \S+:/.test(text)))
    invocation.does("install", "installs from another registry");
  const isProject = specs.some(({ text }) => /^\.\/?(?:$|\[)/.test(text));
  if (isProject) scanLoaded(invocation, { text: "setup.py" });
  if (isProject || (!/^pip/.test(invocation.name) && line.words.length === 1))
    installDeclared(invocation, "pyproject.toml", "setup.py", "setup.cfg");
}

/** `uv run` and its like: a command in the project's environment. */
function runPython(invocation: Invocation, line: CommandLine): Addition {
  const extras = valuesOf(line, "--with");
  if (extras.length > 0) install(invocation, line, "pypi", extras);
  if (invocation.name === "uv" || invocation.name === "hatch") installDeclared(invocation, "pyproject.toml");
  const first = line.rest[0]?.text ?? "";
  if (first.includes("://")) invocation.runsRemoteCode();
  const python = isSet(line, "--module") ? ["python", "-m"] : /\.py$|^-$/.test(first) ? ["python"] : [];
  return { printed: invocation.invoke([...python.map(literal), ...line.rest]) };
}

const PYTHON_VERBS = table<Extension>({
  "install add update upgrade sync inject download wheel": installPython,
  uninstall: removes,
  run: runPython,
  "uvx fetch": (invocation, line) => fetchAndRun(invocation, line, "pypi"),
});

function python(invocation: Invocation, line: CommandLine): Addition | undefined {
  // Other subcommands share these names, as `uv python install` does.
  if (line.words.length > 1 && !/^(?:pip|tool)$/.test(line.words[0] ?? "")) return undefined;
  const verb = invocation.name === "pipx" && verbOf(line) === "run" ? "fetch" : verbOf(line);
  return PYTHON_VERBS.get(verb)?.(invocation, line) as Addition | undefined;
}

const installsFrom =
  (manifest: string): Extension =>
  (invocation, line) => {
    if (verbOf(line) === "install") installListed(invocation, manifest);
    else if (line.command.rest === "arguments") describeTasks(invocation, `${invocation.name} run`, line.rest);
  };

/** A word that Cargo or .NET does not know names a program that extends it. */
function extended(invocation: Invocation, { words, rest: [name, ...args] }: CommandLine): void {
  if (words.length === 0 && name && !name.text.endsWith(".dll"))
    invocation.start([{ ...name, text: tableFor(name.text) ? name.text : `${invocation.name}-${name.text}` }, ...args]);
}

export const PACKAGE_MANAGERS = table<Extension>({
  "npm pnpm yarn bun npx pnpx bunx": node,
  "pip pipx uv uvx poetry pdm pipenv hatch rye": python,
  "bundle bundler": installsFrom("Gemfile"),
  "composer composer.phar": installsFrom("composer.json"),
  "cargo dotnet": extended,
});
