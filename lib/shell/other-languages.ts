import type { Call } from "./call";
import { HOLE, isKnown, UNKNOWN, type Value } from "./value";

// Programs in other languages are not parsed. They are searched for the usual calls that delete, write, spawn or connect.

const calls = (names: string): RegExp => new RegExp(String.raw`(?<![\w$])(?:${names})\s{0,3}\(`, "g");
const DELETES = calls(
  String.raw`os\.(?:remove|removedirs)|rmtree|unlink(?:Sync)?|rm(?:dir)?Sync|(?:fs|fsp|promises|\))\.rm|rimraf|rm_rf?|rm_f|remove_tree|File\.delete|Deno\.remove(?:Sync)?`,
);
const WRITES = calls(
  String.raw`open|File|ZipFile|Dataset|savefig|imwrite|imsave|savetxt|to_(?:csv|json|parquet|pickle|excel|netcdf)|write_(?:text|bytes)|makedirs|mkdir(?:Sync)?|(?:write|append)File(?:Sync)?`,
);
const SPAWNS = calls(
  String.raw`(?<!platform\.)system|popen|Popen|subprocess\.(?:run|call|getoutput)|check_(?:call|output)|exec(?:File)?Sync|(?:child_process|cp|\))\.exec|spawn(?:Sync)?|shell_exec|os\.exec\w+`,
);
const CONNECTS = calls(
  String.raw`(?:requests|httpx|axios|https?)\.(?:get|post|put|patch|delete|request)|urlopen|urlretrieve|(?<![.\w]|def )fetch|create_connection|HTTPS?Connection|SMTP|connect(?=\(\()`,
);
const NETWORK_MODULE =
  /(?:import|from|require\()\s{0,3}["']?(?:node:)?(?:requests|httpx|aiohttp|urllib|socket|smtplib|https?|axios)\b/;
const DATABASE_DRIVER = /\b(?:psycopg\d?|asyncpg|pymysql|mysql2)\b|["']pg["']/;
const LITERAL = /^([rbf]?)(["'`])((?:(?!\2)[^\n])*)\2$/;
const LONGEST_CALL = 1000;
const MAX_HOPS = 4;

/** The comma-separated items from `start` to the bracket that closes them. */
function itemsAt(code: string, start: number): string[] {
  const items = [""];
  let depth = 0;
  for (const [token] of code
    .slice(start, start + LONGEST_CALL)
    .matchAll(/"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'|[^]/g)) {
    if ("([{".includes(token)) depth++;
    if (")]}".includes(token) && --depth < 0) break;
    if (token === "," && depth === 0) items.push("");
    else items.push(`${items.pop() ?? ""}${token}`);
  }
  return items.map((item) => item.trim()).filter(Boolean);
}

class Source {
  private readonly assigned = new Map<string, Set<string>>();

  constructor(readonly code: string) {
    for (const [, name = "", value = ""] of code.matchAll(
      /(?:^|;)[ \t]{0,40}(?:const |let |var )?(\w+) ?= ?(\[[^\]]{0,1000}\]|[^=;\n][^;\n]{0,300})/gm,
    ))
      this.assigned.set(name, (this.assigned.get(name) ?? new Set<string>()).add(value.trim()));
  }

  /** What a name stands for, if it is only ever given one thing. */
  definition(expression: string): string {
    const [only, other] = this.assigned.get(expression) ?? [];
    return only !== undefined && other === undefined ? only : expression;
  }

  value(given: string, hops = 0): string {
    const expression = this.definition(given);
    if (hops > MAX_HOPS) return HOLE;
    const [, prefix, quote, text] = LITERAL.exec(expression) ?? [];
    if (text !== undefined)
      return prefix === "f" || quote === "`"
        ? text.replace(/\$?\{([^}]*)\}/g, (_, inner: string) => this.value(inner, hops + 1))
        : text;
    if (/^(?:sys\.executable|process\.execPath)$/.test(expression)) return "python";
    if (/^(?:tempfile\.)?mkdtemp\(\)/.test(expression)) return "/tmp/mkdtemp";
    const [head] =
      /^(?:(?:os\.)?path\.(?:join|abspath|resolve|expanduser)|(?:pathlib\.)?Path|str)\((?=.*\)$)/.exec(expression) ??
      [];
    if (!head) return HOLE;
    return itemsAt(expression, head.length)
      .map((item) => this.value(item, hops + 1))
      .reduce((path, step) => (path === "" || step.startsWith("/") ? step : `${path}/${step}`), "");
  }

  /** The arguments of each call. A method that takes none, as in `Path(x).unlink()`, gets what it is called on. */
  *callsOf(pattern: RegExp): Generator<{ name: string; args: string[] }> {
    for (const { 0: name, index } of this.code.matchAll(pattern)) {
      const args = itemsAt(this.code, index + name.length);
      const receiver = /(\w+(?:\([^()]*\))?)\.$/.exec(this.code.slice(Math.max(0, index - 200), index))?.[1];
      yield {
        name,
        args:
          receiver && (args[0] === undefined || name.startsWith("write_") || /^\w+=/.test(args[0])) ? [receiver] : args,
      };
    }
  }
}

function spawn(call: Call, source: Source, [first = "", second = ""]: string[]): void {
  const { shell } = call;
  const listed = (list: string): Value[] => itemsAt(list, 1).map((item) => ({ text: source.value(item) }));
  const command = source.definition(first);
  const streams = { shown: false };
  shell.subshell(() => {
    if (command.startsWith("["))
      shell.invoke([...listed(command), ...(command.endsWith("]") ? [] : [UNKNOWN])], streams);
    else if (second.startsWith("[")) shell.invoke([{ text: source.value(first) }, ...listed(second)], streams);
    else shell.source(source.value(first), streams);
  });
}

const IMPORTS =
  /^[ \t]{0,40}from (?:os|subprocess) import [^\n]{1,200}|\{[^{}]{1,200}\}\s{0,3}(?:= ?require\(|from )["'](?:node:)?(?:fs|child_process)\b/gm;
const QUALIFIED = Object.entries({
  remove: "os",
  rm: "fs",
  run: "subprocess",
  call: "subprocess",
  exec: "child_process",
});

/** Spells calls the one way that the patterns know: with their module, and with brackets. */
function spelledOut(code: string, language: string): string {
  const imported = new Set(code.match(IMPORTS)?.join(" ").split(/\W+/));
  const qualified = QUALIFIED.filter(([name]) => imported.has(name)).reduce(
    (text, [name, module]) => text.replace(new RegExp(String.raw`(?<![\w.])${name}\(`, "g"), `${module}.${name}(`),
    code,
  );
  const spawned = /^(?:perl|ruby)$/.test(language) ? qualified.replace(/`([^`"\n]*)`/g, 'system("$1")') : qualified;
  return spawned
    .replace(/\bunlink (?:glob|[@$<])/g, "unlink(unknown) ")
    .replace(/\b(system|unlink|rm_rf?|rm_f|rmtree) (["'][^"'\n]*["'])/g, "$1($2)");
}

export function scanProgram(call: Call, text: string): void {
  call.shell.spend(text.length / 1000);
  const evaluates = /(?<![\w.])(?:exec|eval)\s*\(/.test(text);
  if (evaluates && /b64decode|fromhex|atob\(|["']base64["']/.test(text)) call.report("unreadable", "runs encoded code");
  // Long strings and comments are data, unless the program evaluates text.
  const code = evaluates ? text : text.replace(/("""|''')[^]*?\1|^[ \t]*#.*/gm, "''");
  const source = new Source(spelledOut(code, call.name));
  call.guard(code);
  if (DATABASE_DRIVER.test(code) && /\b(?:drop|truncate) (?:table|database|schema)\b|\bdelete from\b/i.test(code))
    call.report("destroys", "destroys data in a database");
  const moves = /\bchdir\(/.test(code);
  if (code.includes("mkdtemp(")) call.change("mkdir", { text: "/tmp/mkdtemp" }, { folder: true });
  for (const { name, args } of source.callsOf(WRITES)) {
    const path = { text: source.value(args[0] ?? "") };
    const mode = /^(?:open|File|ZipFile|Dataset)/.test(name)
      ? source.value(args[1]?.replace(/^mode=/, "") ?? "'r'")
      : "w";
    if (!isKnown(path) || (moves && !/^[/~]/.test(path.text))) continue;
    if (name.includes("dir")) call.change("mkdir", path, { folder: true });
    else if (/^w[bt+]*$/.test(mode) && !name.startsWith("append")) call.write(path);
    else if (/^(?:[wax]|r.?\+)/.test(mode))
      call.change("edit", path, { content: { text: `\n${HOLE}\n` }, folder: false });
    else call.read(path);
  }
  // SQLite makes a database that is not there, as `touch` would.
  for (const [, text = ""] of moves ? [] : code.matchAll(/["']([\w./-]{1,200}\.sqlite3?)["']/g)) {
    if (/^[^/]/.test(text)) call.change("edit", { text }, { content: { text: "" }, folder: false });
  }
  const usesTemporary = /\b(?:tempfile|mkdtemp|tmpdir)/.test(code);
  for (const { args } of source.callsOf(DELETES)) {
    const path = { text: source.value(args[0] ?? "") };
    if (
      isKnown(path) ||
      !(usesTemporary && /te?mp|\.name$/i.test(`${args[0] ?? ""} ${source.definition(args[0] ?? "")}`))
    )
      call.remove(path);
  }
  if (call.taint.secret === "file" && NETWORK_MODULE.test(code))
    call.report("exposes", "reads a file of secrets and can send it");
  for (const { args } of source.callsOf(SPAWNS)) spawn(call, source, args);
  for (const { name, args } of source.callsOf(CONNECTS)) {
    if (/\b(?:os\.environ|process\.env)\b/.test(args.join())) call.taint.secret ??= "variable";
    call.contact(
      { text: source.value(args[0] ?? "") },
      /post|put|patch|delete/.test(name) || /\b(?:data|body)\b/.test(args.join()),
    );
    if (evaluates) call.report("piped", "runs remote content that nobody has seen");
  }
}
