import { resolvePath } from "@/lib/base/path";
import { enclosesCredentials, mentionsCredentials } from "@/lib/base/secret-paths";
import type { Outcome } from "@/lib/policy/program-schema";
import type { Scope } from "../shell/shell";
import { isLoopback, type Invocation } from "../shell/invocation";
import { ALL_VARIABLES, HOLE, textsOf, type ShellValue } from "../shell/value";
import type { CommandLine } from "./command-line";
import { operandsOf, optionsNamed, valuesOf } from "./conditions";
import type { Addition } from "./described";
import { lossesElsewhere } from "./inner-commands";

// What programs/docker.yaml cannot say: what runs inside a container, and which of this machine's files it gets.

type Mounts = NonNullable<Scope["mounts"]>;

/** Where an image starts is not known. It is taken to be the project, as it is in most set-ups for development. */
const PROJECT = "/[project]";
const HOST = /^\/(?:etc|root|home|Users|usr|var|run|var\/run|proc|sys|dev|boot)?$|(?:docker|podman|containerd)\.sock$/;
const COMPOSE_FILES = ["compose", "docker-compose"].flatMap((name) =>
  [".yaml", ".yml", ".override.yaml", ".override.yml"].map((ending) => name + ending),
);
/** This machine's side of a mount, in its short form and in its long ones. */
const MOUNTED =
  /[-[,][ \t]{0,9}["']?([/~.][^\s:"',]{0,500}):\/|\b(?:source|device|file):[ \t]{1,9}["']?([/~.][^\s"',}]{0,500})/g;
const POWERS =
  /\b(?:privileged:[ \t]{1,9}["']?true|(?:pid|userns_mode):[ \t]{1,9}["']?host\b|cap_add:)|[:=]unconfined\b|[-[,][ \t]{0,9}["']?\/dev\/(?!null\b|shm\b|u?random\b)/;
const LISTS_NAMES = / --(?:no-interpolate|services|volumes|images|profiles|quiet)\b| -q\b/;

/** Stands for files that this machine cannot see. As a pattern it gets no local facts, and is never the run's own. */
const elsewhere = (name: string): string => `/tmp/[${name.replace(/\W/g, "-")}]`;

function mountsOf(invocation: Invocation, line: CommandLine): Mounts {
  const field = (text: string, keys: string): string => new RegExp(`(?:^|,)(?:${keys})=([^,]*)`).exec(text)?.[1] ?? "";
  const pairs = [
    ...textsOf(valuesOf(line, "--volume")).map((text) => text.split(":")),
    ...textsOf(valuesOf(line, "--mount")).map((text) => [
      field(text, "source|src"),
      field(text, "target|dst|destination"),
    ]),
  ];
  return pairs.flatMap(([outer = "", inner]): Mounts => {
    const here = /^[\w-]*$/.test(outer) ? elsewhere(`volume ${outer}`) : invocation.resolve({ text: outer });
    return inner ? [[resolvePath(inner, "/"), here ?? HOLE]] : [];
  });
}

function outcomesOfMount([, outer]: Mounts[number]): Outcome[] {
  if (HOST.test(outer)) return [{ kind: "elevate", says: "gives a container the host" }];
  const isSecret = enclosesCredentials(outer) || mentionsCredentials(`${outer}/`);
  return isSecret ? [{ kind: "expose", says: "gives a container stored credentials" }] : [];
}

/** What the compose files that the run wrote give to containers. An edit leaves only fragments, so it goes by lines. */
function outcomesOfCompose(invocation: Invocation, line: CommandLine): Outcome[] {
  const variable = invocation.shell.scope.variables.get("COMPOSE_FILE")?.text.split(":");
  const given = textsOf(valuesOf(line, "--file"));
  return (given.length > 0 ? given : (variable ?? COMPOSE_FILES)).flatMap((file) => {
    const written = file === "-" ? invocation.streams.stdin?.text : invocation.written({ text: file });
    const text = written?.replace(/(?:^|[ \t])#.*/gm, "").replace(/\$HOME\b|\$\{HOME\}/g, "~") ?? "";
    const mounts = [...text.matchAll(MOUNTED)].flatMap(([, ...groups]) => {
      const source = groups.join("");
      const from = source.startsWith(".") ? file.replace(/[^/]*$/, "") : "";
      return outcomesOfMount(["", invocation.resolve({ text: from + source }) ?? HOLE]);
    });
    return POWERS.test(text) ? [{ kind: "elevate", says: "gives a container the host" }, ...mounts] : mounts;
  });
}

function runInside(invocation: Invocation, line: CommandLine): Outcome[] {
  const [name] = operandsOf(line);
  if (!name) return [];
  const mounts = mountsOf(invocation, line);
  const outcomes = mounts.flatMap(outcomesOfMount);
  const isFresh = line.words[0] === "run" || line.words[0] === "create";
  const isEmpty = isFresh && mounts.length === 0 && optionsNamed(line, "--volumes-from").length === 0;
  const root = isEmpty ? `/tmp/container.${invocation.shell.fresh()}` : elsewhere(`container ${name.text}`);
  const argv = [...valuesOf(line, "--entrypoint").filter(({ text }) => text !== ""), ...line.rest];
  if (isEmpty && argv.length > 0) invocation.change("mkdir", { text: root }, { folder: true });
  if (!isFresh) mounts.push([PROJECT, invocation.resolve({ text: "." }) ?? HOLE]);
  const [cwd = mounts[0]?.[0] ?? "/"] = textsOf(valuesOf(line, "--workdir"));
  mounts.sort(([one], [other]) => other.length - one.length).push(["/", root]);
  invocation.start(argv[0]?.text === "--" ? argv.slice(1) : argv, { cwd: cwd.includes(HOLE) ? null : cwd, mounts });
  if (line.words.includes("exec") && optionsNamed(line, "--privileged").length > 0)
    outcomes.push({ kind: "elevate", says: "gives a container the host" });
  return outcomes;
}

function copy(invocation: Invocation, line: CommandLine): void {
  const [from, to] = operandsOf(line).slice(-2);
  if (!from || !to || to.text === "-") return;
  const isInside = ({ text }: ShellValue): boolean => /^[^/.][^/]*:/.test(text);
  if (!isInside(from)) invocation.read(from);
  else if (/\.\w+$/.test(to.text)) invocation.write(to);
  else invocation.worksIn(to);
}

/** Whether an option or a variable points the client at another machine's engine. */
function isRemote({ shell }: Invocation, line: CommandLine): boolean {
  const given = (option: string, ...variables: string[]): ShellValue[] => [
    ...valuesOf(line, option),
    ...variables.flatMap((name) => shell.scope.variables.get(name) ?? []),
  ];
  return (
    given("--host", "DOCKER_HOST", "CONTAINER_HOST").some(
      (host) => !/^(?:unix|npipe):|^$/.test(host.text) && !isLoopback(host),
    ) ||
    given("--context", "DOCKER_CONTEXT").some(
      ({ text }) => !/^(?:default|desktop-linux|colima|orbstack|rootless)$/.test(text),
    )
  );
}

export function docker(invocation: Invocation, line: CommandLine): Addition {
  const outcomes = line.command.rest ? runInside(invocation, line) : [];
  if (line.words[0] === "compose" && /^(?:up|create|run|watch)$/.test(line.words[1] ?? ""))
    outcomes.push(...outcomesOfCompose(invocation, line));
  if (line.words.at(-1) === "cp") copy(invocation, line);
  if (line.words.at(-1) === "build") for (const folder of operandsOf(line)) invocation.takesIn(folder);
  // It fills in the variables, and those of `.env`.
  if (
    line.words[0] === "compose" &&
    /^(?:config|convert)$/.test(line.words[1] ?? "") &&
    !LISTS_NAMES.test(invocation.line)
  )
    return { outcomes, printed: ALL_VARIABLES };
  if (line.command.kind === "read" || !isRemote(invocation, line)) return { outcomes };
  outcomes.push({ kind: "write", reach: "outside", says: "changes what runs on another machine" });
  return { outcomes: [...outcomes, ...lossesElsewhere(invocation, line.rest)], reach: "outside" };
}
