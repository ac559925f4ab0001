import { MAX_DECLARED } from "@/lib/base/limits";
import type { FileChange } from "@/lib/schema/change";
import { baseName } from "@/lib/base/path";
import { matchesPattern } from "@/lib/base/pattern";

const IN_JSON =
  /"(?!(?:version|node|npm|php|url|homepage|bugs|repository|\$schema)")([\w@/.-]{1,200})"\s{0,9}:\s{0,9}"(?:[\^~><=]{0,2}\d|(?:\*|latest|next)"|(?:git\S{0,6}|https?|npm):)/g;
const IN_TOML =
  /^[ \t]{0,40}(?!(?:[\w-]{0,40}version|edition|resolver|(?:requires-)?python|opt-level|debug)[ =])([\w-]{1,200}) {0,9}= {0,9}(?:["'][\^~><=]{0,2} ?[\d*]|\{[^\n]{0,200}?\b(?:version|git) ?=)|^\[[\w.-]{0,80}dependencies\.([\w-]{1,200})\]/gm;
/** A requirement with a version or an address, one on a line of its own, or one in a list of dependencies. */
const REQUIREMENT =
  /["']([\w.-]{1,200})(?:\[[\w, -]{1,80}\])? ?(?:[<>~=!]=? ?\d|@ ?\w+[+:])|^[ \t]{1,40}["']([a-z][\w.-]{0,200})(?:\[[\w, -]{1,80}\])?["'],?\r?$|["'](?<=\b(?:dependencies|requires|dev|test) ?= ?\[(?:[^\n]{0,300}, ?)?["'])([\w.-]{1,200})/gm;
const IN_GRADLE = /(?:[iI]mplementation|[aA]pi|Only|classpath)[ (]{1,9}["']([\w.-]{1,200}:[\w.-]{1,200})/g;
const IN_DOTNET = /<(?:Global)?PackageReference\s[^<>]{0,200}?\bInclude=["']([\w.-]{1,200})/g;
/** A key with a version, or with a source on its next line. */
const IN_PUBSPEC =
  /^ {1,4}(?!(?:sdk|flutter|version):)(\w{1,200}):(?: {1,9}["']?(?:[\^<>]|\d{1,9}\.\d|any\b)|\s{1,20}(?:git|hosted|version):)/gm;
const IN_PYTHON = new RegExp(`${IN_TOML.source}|${REQUIREMENT.source}`, "gm");
const IN_DENO = /"(?:npm|jsr):(@?[\w./-]{1,200})/g;
/** By the name of each manifest, or a pattern for it. */
const DEPENDENCY: [name: string, dependency: RegExp][] = [
  ["package.json", IN_JSON],
  ["composer.json", IN_JSON],
  ["Gemfile", /^[ \t]{0,40}gem ["']([\w.-]{1,200})/gm],
  ["go.mod", /^(?:require|replace [^\n]{1,300}=>|[ \t]{1,40})[ \t]?([\w-]{1,80}\.[\w./-]{1,200}) v\d/gm],
  [
    "pom.xml",
    /<(?:dependency|plugin)>\s{0,200}(?:<groupId>[\w.-]{1,200}<\/groupId>\s{0,200})?<artifactId>([\w.-]{1,200})/g,
  ],
  ["build.gradle", IN_GRADLE],
  ["build.gradle.kts", IN_GRADLE],
  ["Cargo.toml", IN_TOML],
  ["Pipfile", IN_TOML],
  ["mix.exs", /\{:(\w{1,200}),\s{0,40}(?:"[~><= ]{0,4}\d|git(?:hub)?:)/g],
  ["pubspec.yaml", IN_PUBSPEC],
  ["Podfile", /^[ \t]{0,40}pod ["']([\w./+-]{1,200})/gm],
  ["Package.swift", /\.package\([^()]{0,200}?\b(?:url|id): {0,9}"([^"\s]{1,200})/g],
  ["pyproject.toml", IN_PYTHON],
  [
    "setup.py",
    /["']([\w.-]{1,200})(?:\[[\w, -]{1,80}\])? ?[<>~=!]=? ?\d|["'](?<=_requires ?= ?\[(?:\s{0,40}["'][^"'\n]{1,80}["'],){0,40}\s{0,40}["'])([\w.-]{1,200})/g,
  ],
  ["setup.cfg", /^[ \t]{1,40}([a-z][\w.-]{0,200})(?:\[[\w, -]{1,80}\])? ?[<>~=!]=? ?\d/gim],
  ["*.gemspec", /\.add_(?:runtime_|development_)?dependency[ (]{1,9}["']([\w.-]{1,200})/g],
  [
    "*.versions.toml",
    /(?:\bmodule {0,9}|^[\w.-]{1,200} {0,9})= {0,9}"([\w.-]{1,200}:[\w.-]{1,200})|\bgroup {0,9}= {0,9}"([\w.-]{1,200})/gm,
  ],
  ["*.sbt", /"[\w.-]{1,200}"\s{0,9}%{1,3}\s{0,9}"([\w.-]{1,200})"\s{0,9}%/g],
  ["deps.edn", /(?<![\w./-])([\w./-]{1,200})\s{1,40}\{\s{0,9}:(?:mvn\/version|git\/)/g],
  ["project.clj", /\[([\w./-]{1,200}) {1,40}"\d/g],
  [
    "*.cabal",
    /(?:build-depends:\s{0,40}|^[ \t]{1,40},[ \t]{0,9})([a-z][\w-]{0,200})|(?<![\w-])([a-z][\w-]{0,200}) {0,40}(?:\^?>=|==) {0,9}\d/gim,
  ],
  ["deno.json", IN_DENO],
  ["deno.jsonc", IN_DENO],
  ["*.*proj", IN_DOTNET],
  ["Directory.*.props", IN_DOTNET],
];

/** The dependencies that a change adds to a manifest. `earlier` is what it replaces, where the whole file is not known. */
export function declaredIn({ path, before, after, added }: FileChange, earlier = ""): string[] | undefined {
  const pattern = DEPENDENCY.find(([name]) => matchesPattern(name, baseName(path)))?.[1];
  if (!pattern) return undefined;
  const namesIn = (text = ""): string[] => [...text.matchAll(pattern)].map(([, ...groups]) => groups.join(""));
  const known = new Set(namesIn(before ?? earlier));
  const names = [...new Set(namesIn(after ?? added))].filter((name) => !known.has(name));
  return names.length > 0 ? names.slice(0, MAX_DECLARED) : undefined;
}
