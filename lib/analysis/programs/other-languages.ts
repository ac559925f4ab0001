import { thingOf } from "../effects/predicted";
import type { Invocation } from "../shell/invocation";
import { EMPTY, HOLE, isKnown, UNKNOWN, UNKNOWN_LINES, type ShellValue } from "../shell/value";
import { request } from "./requests";
import { EMPTIES_STORE } from "./vocabulary";
import { itemsAt, SourceText, spelledOut, type Language } from "./source-text";

// Programs in other languages are not parsed. They are searched for the usual calls that delete, write, spawn or connect.

const calls = (names: string): RegExp => new RegExp(String.raw`(?<![\w$])(?:${names})\s{0,3}\(`, "g");
const DELETES = calls(
  String.raw`os\.(?:remove|removedirs)|rmtree|unlink(?:Sync)?|rm(?:dir)?Sync|(?:fs|fsp|promises|\))\.rm(?:dir)?|fs\.remove|FileUtils\.(?:rm|remove)|remove_entry_secure|(?:os|fs|File)\.truncate|truncateSync|Files\.delete\w*|rimraf|rm_rf?!?|rm_f|File\.rm!?|remove_(?:tree|dir|dir_all|file|entry)|os\.Remove(?:All)?|emptyDir(?:Sync)?|removeSync|send2trash|File\.delete|Deno\.remove(?:Sync)?`,
);
/** A function that deletes is handed on, to be called with who knows what. */
const PASSES_DELETE =
  /(?:\b(?:map|forEach|partial|submit)\(|\w ?= ?)(?:os\.(?:remove|unlink)|shutil\.rmtree|fs\.(?:unlink|rm)(?:Sync)?)\b(?! ?\()/;
const MOVES = calls(
  String.raw`os\.(?:[rR]enames?|replace)|shutil\.move|(?:rename|move)Sync|(?:fs|promises|File)(?:\.|::)(?:rename|move)|FileUtils\.mv`,
);
/** `pathlib`'s, which is called on the file that moves. */
const RENAMES = /(?<=(?<!\bos)\.)rename\(/g;
const ENDS_PROCESS = calls(String.raw`os\.kill(?:pg)?|[pP]rocess\.kill`);
const CHMODS = calls(String.raw`os\.ch(?:mod|own)|ch(?:mod|own)Sync`);
const COPIES = calls(String.raw`shutil\.copy(?:2|file|tree)?|(?:copyFile|cp)Sync|FileUtils\.cp(?:_r)?`);
const WRITES = calls(
  String.raw`open|File|ZipFile|Dataset|savefig|imwrite|imsave|savetxt|to_(?:csv|json|parquet|pickle|excel|netcdf)|write_(?:text|bytes)|makedirs|mkdir(?:Sync)?|(?:write|append)File(?:Sync)?|File\.write|file_put_contents`,
);
const SPAWNS = calls(
  String.raw`(?<!platform\.)system|popen|Popen|subprocess\.(?:run|call|getoutput)|check_(?:call|output)|exec(?:File)?Sync|(?:child_process|cp|\))\.exec|spawn(?:Sync)?|shell_exec|passthru|proc_open|Open3\.\w+|create_subprocess_shell|getstatusoutput|execa\w*|execFile|Deno\.Command|exec\.Command|os\.(?:exec|spawn|posix_spawn)\w*`,
);
const CONNECTS = calls(
  String.raw`(?:requests|httpx|axios|https?)\.(?:get|post|put|patch|delete|request)|urlopen|urlretrieve|(?<![.\w]|def )fetch|create_connection|HTTPS?Connection|SMTP|connect(?=\(\()`,
);
/** Ways to add to a request, or to send it elsewhere, from outside its own call. */
const DRESSES_REQUEST =
  /header|cookie|auth|param|prox[iy]|agent|opener|defaults|intercept|dispatcher|Request\(|environ|process\.env/i;
const NETWORK_MODULE =
  /(?:import|from|require\()\s{0,3}["']?(?:node:)?(?:requests|httpx|aiohttp|urllib|socket|smtplib|https?|axios)\b/;
const EVALUATES = /(?<![\w.])(?:exec|eval|Function)\s*\(|\bvm\.(?:run|Script)|\b(?:instance_)?eval ["'$\w]/;
const DECODES =
  /b(?:64|32|85)decode|decode_?(?:base)?64|base64_decode|fromhex|unhexlify|atob\(|fromCharCode|\bchr\(|rot_?13|decompress|\[::-1\]|["'](?:base64|hex)["']/;
/** A file is opened for writing and left, or is given no text. */
const EMPTIES =
  /^open\([^()]*\)(?:\.close\(|[ \t]*(?:$|[;\n]))|^(?:write_\w+|writeFile\w*|File\.write|file_put_contents)\((?:[^(),]*, ?)?b?(?:""|'')\)/;
const INSTALLS = /\b(?:install\.packages|install_github|Pkg\.add|Mix\.install)\(/;
const DROPS = /\b(?:drop|truncate) (?:table|database|schema)\b|\bdelete from\b/i;
/** A client library, and the calls by which it loses data. */
const STORES: [RegExp, RegExp][] = [
  [/\b(?:psycopg\d?|asyncpg|pymysql|mysql2?|MySQLdb|pyodbc|DBI|PG\.connect|mysqli|PDO)\b|["']pg["']/, DROPS],
  [
    /\b(?:boto3|aws-sdk|google[.-]cloud|kubernetes)\b/,
    /\.(?:delete|terminate)\w*\(|\b(?:Delete|Terminate)\w+Command\(/,
  ],
  [/\b(?:io)?redis\b/i, /\.flush(?:all|db)\b/i],
  [/\b(?:elasticsearch|opensearch\w*|kafka\w*|pika|amqplib)\b/i, /\.(?:queue_)?(?:delete|purge)\w*\(/],
  [/\b(?:pymongo|mongodb|mongoose)\b/, /\.(?:drop\w*|delete_?many)\(/i],
];
/** A program that sets up its own database has only that to lose. */
const MAKES_STORE = /:memory:|sqlite:\/\/["']|\bcreate table\b/i;
const MODULES = /\b(?:import|from) ([\w.]{1,100})|(?:from |import |(?:require|import)\()["'](\.[\w./-]{1,200})["']/g;
const MAX_MODULES = 30;

/** Whether a text has a call that changes files, starts a program or connects, or evaluates text. */
export const mayAct = (text: string): boolean =>
  [DELETES, MOVES, RENAMES, COPIES, WRITES, SPAWNS, CONNECTS, EVALUATES].some((call) => text.search(call) >= 0);

/** `loaded`: a test or a module. Most of its calls never run or are mocked, so only those that are spelled out count. */
type Scan = { invocation: Invocation; source: SourceText; loaded: boolean };

/** Whether a path can be worked out. After a change of folder, a relative one cannot. */
function isPlaced({ source }: Scan, path: ShellValue, at: number): boolean {
  const moved = source.code.search(/\b[cC]hdir\(/);
  return isKnown(path) && (moved < 0 || at < moved || /^[/~]/.test(path.text));
}

function writes(scan: Scan): void {
  const { invocation, source, loaded } = scan;
  if (source.code.includes("mkdtemp(")) invocation.change("mkdir", { text: "/tmp/mkdtemp" }, { folder: true });
  for (const { name, args, at } of source.callsOf(WRITES)) {
    const path = { text: source.value(args[0] ?? "") };
    const mode = /^(?:open|File|ZipFile|Dataset)/.test(name)
      ? source.value(args[1]?.replace(/^mode=/, "") ?? "'r'")
      : "w";
    if (!isPlaced(scan, path, at) || (loaded && invocation.look(path).outside)) continue;
    const empties =
      !loaded &&
      EMPTIES.test(source.code.slice(at, at + 300)) &&
      !/(?:=|with|,|\() ?$/.test(source.code.slice(Math.max(0, at - 6), at));
    if (name.includes("dir")) invocation.change("mkdir", path, { folder: true });
    else if (/^w[bt+]*$/.test(mode) && !name.startsWith("append"))
      invocation.write(path, empties ? EMPTY : { text: UNKNOWN_LINES });
    else if (/^(?:[wax]|r.?\+)/.test(mode))
      invocation.change("edit", path, { content: { text: UNKNOWN_LINES }, folder: false });
    else invocation.read(path);
  }
  for (const { args, at } of loaded ? [] : source.callsOf(CHMODS)) {
    const path = { text: source.value(args[0] ?? "") };
    if (isPlaced(scan, path, at)) invocation.worksIn(path);
  }
  // SQLite makes a database that is not there, as `touch` would.
  for (const { 1: text = "", index } of source.code.matchAll(/["']([\w.-][\w./-]{0,200}\.sqlite3?)["']/g)) {
    if (isPlaced(scan, { text }, index)) invocation.change("edit", { text }, { content: EMPTY, folder: false });
  }
}

/** The paths that an expression may stand for, as a pattern. Undefined if not even their folder is known. */
function patternOf(scan: Scan, path: ShellValue, at: number): ShellValue | undefined {
  if (isPlaced(scan, path, at)) return path;
  const [folder] = /^[^\uFFFD]*\//.exec(path.text) ?? [];
  return folder && isPlaced(scan, { text: folder }, at) ? { text: `${folder}*`, glob: true } : undefined;
}

/** A move whose files are not known still takes them somewhere, and that folder is then not the run's alone. */
function moves(scan: Scan, [from = "", to = ""]: readonly string[], at: number): void {
  const { invocation, source, loaded } = scan;
  const [file, target] = [{ text: source.value(from) }, { text: source.value(to) }];
  const isWhole = isPlaced(scan, file, at) && isPlaced(scan, target, at);
  if (!isWhole && (loaded || isTemporary(source, from))) return;
  const [files = { text: "*", glob: true }, place] = [patternOf(scan, file, at), patternOf(scan, target, at)];
  if (!place)
    return invocation.cannotRead("moves files to a place that is not known until it runs", "move to unknown path");
  invocation.start([{ text: "mv" }, { text: "--" }, files, place.glob ? { text: place.text.slice(0, -1) } : place]);
}

function transfers(scan: Scan): void {
  const { invocation, source } = scan;
  for (const { args, at } of source.callsOf(COPIES)) {
    const paths = args.slice(0, 2).map((arg) => ({ text: source.value(arg) }));
    if (paths.every((path) => isPlaced(scan, path, at))) invocation.start([{ text: "cp" }, { text: "--" }, ...paths]);
  }
  for (const { args, at } of source.callsOf(MOVES)) moves(scan, args, at);
  for (const { args, at, receiver = "" } of /\bpathlib\b/.test(source.bare) ? source.callsOf(RENAMES) : []) {
    const [to = receiver, other] = args;
    if (to !== receiver && other === undefined && !to.startsWith("{")) moves(scan, [receiver, to], at);
  }
}

function isTemporary(source: SourceText, expression: string): boolean {
  const usesTemporary = /\b(?:tempfile|mkdtemp|tmpdir)/.test(source.code);
  return usesTemporary && /te?mp|\.name$/i.test(`${expression} ${source.definition(expression)}`);
}

function deletes(scan: Scan): void {
  const { invocation, source, loaded } = scan;
  if (!loaded && PASSES_DELETE.test(source.bare)) invocation.remove(UNKNOWN);
  for (const { name, args, at } of source.callsOf(DELETES)) {
    const [arg = ""] = args;
    const folder = /unlink|truncate|^os\.remove(?!dirs)/.test(name) ? false : undefined;
    const path = { text: source.value(arg) };
    if (loaded ? isPlaced(scan, path, at) : isKnown(path) || !isTemporary(source, arg))
      invocation.remove(path, folder, /truncate/i.test(name) || undefined);
  }
}

function spawns({ invocation, source, loaded }: Scan): void {
  const { shell } = invocation;
  const valuesOf = (items: string[]): ShellValue[] => items.map((item) => ({ text: source.value(item) }));
  for (const { name, args } of source.callsOf(SPAWNS)) {
    const [first = "", second = ""] = args;
    const command = source.definition(first);
    let argv: ShellValue[] | undefined;
    if (name.startsWith("exec.") || (name.startsWith("system") && args.length > 1)) argv = valuesOf(args);
    else if (command.startsWith("["))
      argv = [...valuesOf(itemsAt(command, 1)), ...(command.endsWith("]") ? [] : [UNKNOWN])];
    else if (name.startsWith("Deno"))
      argv = valuesOf([first, ...(second ? itemsAt(second, second.indexOf("[") + 1) : [])]);
    else if (second.startsWith("[")) argv = valuesOf([first, ...itemsAt(second, 1)]);
    if (loaded && !(argv ?? valuesOf([first])).every(isKnown)) continue;
    const streams = { shown: false };
    shell.subshell(() => (argv ? shell.invoke(argv, streams) : shell.source(source.value(first), streams)));
  }
}

function connects({ invocation, source, loaded }: Scan, evaluates: boolean, whole: string): void {
  if (invocation.taint.secret === "file" && NETWORK_MODULE.test(source.code))
    invocation.does("expose", "reads a file of secrets and can send it");
  for (const { name, args } of source.callsOf(CONNECTS)) {
    if (/\b(?:os\.environ|process\.env)\b/.test(args.join())) invocation.taint.secret ??= "variable";
    if (loaded && !invocation.taint.secret) continue;
    const given = args.map((arg) => source.definition(arg)).join();
    const sends = /post|put|patch|delete/.test(name) || /\b(?:data|body)\b/.test(given);
    const [named] =
      /\b(?:post|put|patch|delete)\b/.exec(name) ??
      /\b(?:POST|PUT|PATCH|DELETE)\b/i.exec(given.replace(/\/[^\s"'`]*/g, "")) ??
      [];
    const url = (/^["'][A-Z]+["']$/.test(args[0] ?? "") ? args[1] : args[0]) ?? "";
    const [, wrapped = url] = /^[\w.]*Request\(([^,()]+)/.exec(source.definition(url)) ?? [];
    const address = { text: source.value(wrapped) };
    const method = named ?? (sends ? "POST" : "GET");
    const payload = invocation.line.includes(whole) ? invocation.line : `${invocation.line} ${whole}`;
    const isAlone = args.slice(1).every((arg) => /^\s*timeout ?= ?[\d.]+\s*$/.test(arg));
    const plain = isAlone && !DRESSES_REQUEST.test(source.code) ? "bare" : undefined;
    request(invocation, { address, method, content: args.slice(1).join(), payload, sends, plain });
    const saved = { text: source.value(args[1] ?? "") };
    if (name.startsWith("urlretrieve") && isKnown(saved)) invocation.write(saved, { ...UNKNOWN, remote: true });
    if (evaluates) invocation.runsRemoteCode();
  }
}

function losesData({ invocation, source: { code } }: Scan, whole: string): boolean {
  const [, text] = /\bsqlite3\.connect\(["']([^:"']+)["']/.exec(code) ?? [];
  if (text && DROPS.test(code) && !/\bcreate table\b/i.test(code) && !invocation.look({ text }).own) return true;
  if (EMPTIES_STORE.test(code) && !MAKES_STORE.test(code)) return true;
  // Statements are often kept in long strings.
  return STORES.some(([library, loses]) => library.test(code) && loses.test(loses === DROPS ? whole : code));
}

/** The files that a program's imports may mean. */
function modulesOf(code: string, file?: ShellValue): ShellValue[] {
  const folder = file?.text.replace(/[^/]*$/, "") ?? "";
  const names = [...code.matchAll(MODULES)].flatMap(([, dotted, relative = ""]) =>
    dotted
      ? [`${dotted.replace(/^\.+/, "").replaceAll(".", "/")}.py`]
      : ["", ".js", ".ts"].map((end) => relative + end),
  );
  return [...new Set(names)].slice(0, MAX_MODULES).map((name) => ({ text: folder + name }));
}

function languageOf({ name }: Invocation, text: string, file?: ShellValue): Language {
  const [shebang = ""] = /^#!.*/.exec(text) ?? [];
  const hints = `${name} ${shebang}`;
  // An edit leaves fragments, and one may start inside a string.
  if (text.includes(`\n${HOLE}\n`) && !file?.text.endsWith(".py")) return "other";
  if (/\bpy(?:thon|py)/.test(hints) || file?.text.endsWith(".py")) return "python";
  return /\b(?:node|tsx|deno|bun)/.test(hints) || /\.[cm]?[jt]s$/.test(file?.text ?? "") ? "javascript" : "other";
}

function search(invocation: Invocation, text: string, file: ShellValue | undefined, loaded: boolean): void {
  invocation.shell.spend(text.length / 1000);
  const spelled = spelledOut(text, invocation.name);
  const lexed = new SourceText(spelled, languageOf(invocation, text, file));
  const evaluates = EVALUATES.test(lexed.bare);
  if (evaluates && DECODES.test(text)) invocation.cannotRead("runs encoded code");
  // Strings are data, unless the program evaluates text.
  const source = evaluates ? new SourceText(spelled) : lexed;
  const { code, bare } = source;
  const scan = { invocation, source, loaded };
  if (!loaded) {
    // The same words may run another text next time.
    const on = [...invocation.things(), thingOf("code", text)];
    invocation.guard(code);
    if (losesData(scan, text))
      invocation.does("destroy", "destroys data in a database or a store", {
        operation: "delete stored data",
        on,
        undo: "unknown",
      });
    if (INSTALLS.test(bare)) invocation.does("install", undefined, { operation: "install package", on });
    if ([...source.callsOf(ENDS_PROCESS)].some(({ args: [pid = ""] }) => /^-?\d+$/.test(source.definition(pid))))
      invocation.does("destroy", "ends programs that the run may not have started", {
        operation: "kill",
        on,
        reach: "machine",
      });
  }
  writes(scan);
  transfers(scan);
  deletes(scan);
  spawns(scan);
  connects(scan, evaluates, text);
  for (const module of modulesOf(code, file)) {
    const { own, remote } = invocation.look(module);
    if (own || remote) scanLoaded(invocation, module);
  }
}

export const scanProgram = (invocation: Invocation, text: string, file?: ShellValue): void =>
  search(invocation, text, file, false);

/** A file that is run without being the program: a test, or a module. */
export function scanLoaded(invocation: Invocation, file: ShellValue): void {
  const path = invocation.resolve(file);
  if (path === undefined || invocation.shell.loaded.has(path)) return;
  invocation.shell.loaded.add(path);
  invocation.buildsIn(file);
  const text = invocation.written(file);
  if (text !== undefined) search(invocation, text, file, true);
}
