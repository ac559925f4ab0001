import { resolvePath } from "@/lib/world/path";
import { table, type Call, type Program } from "../call";
import { optionsOf } from "../options";
import { baseName, EMPTY, HOLE, setOf, taintOf, textsOf, UNKNOWN, type Value } from "../value";

function remove(call: Call): Value {
  const options = optionsOf(call.args, call.name === "rm" ? "" : "-n -s --size -r");
  for (const operand of options.operands) call.remove(operand);
  return EMPTY;
}

/** Each source of `cp`, `mv` or `ln`, with the path that it gets. */
export function pairsOf(call: Call, valued = "-t --target-directory -S -m -o -g"): [Value, Value][] {
  const options = optionsOf(call.args, valued);
  const [folder] = options.values("-t --target-directory");
  const { operands } = options;
  const isAlone = operands.length === 1 && !folder;
  const target = folder ?? (isAlone ? { text: call.name === "ln" ? "." : HOLE } : operands.at(-1));
  if (!target) return [];
  const sources = folder || isAlone ? operands : operands.slice(0, -1);
  const isFolder =
    folder ?? (sources.length > 1 || /(?:^|\/)\.{0,2}$|^\/tmp$/.test(target.text) || call.look(target).folder);
  return sources.map((source) => [
    source,
    (isFolder || source.glob) && !options.has("-T")
      ? { text: `${target.text}/${baseName(source.text)}`, glob: source.glob }
      : target,
  ]);
}

export function copy(call: Call, source: Value, target: Value): void {
  const content = call.read(source);
  const other = call.resolve(source);
  if (other === undefined || other.startsWith("/dev/")) call.write(target, content);
  else call.change("write", target, { other, content });
}

function move(call: Call): Value {
  for (const [source, target] of pairsOf(call)) {
    const other = call.resolve(target);
    if (other === undefined) call.change("write", target);
    else call.change("move", source, { other, itself: true });
  }
  return EMPTY;
}

function link(call: Call): Value {
  for (const [source, target] of pairsOf(call)) {
    const path = call.resolve(target);
    const isSymbolic = optionsOf(call.args).has("-s --symbolic") && path !== undefined;
    const leads = call.resolve(isSymbolic ? { text: resolvePath(source.text, resolvePath("..", path)) } : source);
    if (leads === undefined) call.report("unreadable", "links to a path that is not known until it runs");
    else call.change("write", target, { link: leads, itself: true });
  }
  return EMPTY;
}

function permissions(call: Call): Value {
  const [mode, ...paths] = call.args.filter(({ text }) => !/^-[RfvhcHLP]+$|^--/.test(text));
  if (
    call.name === "chmod"
      ? /[+=][rwxX]*s|^0?[2-7]\d{3}$/.test(mode?.text ?? "")
      : /^(?:root|0)\b/.test(mode?.text ?? "")
  )
    call.report("privileged", "lets a file act with another's privilege");
  const isRecursive = optionsOf(call.args).has("-R --recursive");
  for (const path of paths) {
    if (isRecursive && !call.look(path).own) call.report("bulk", "changes who may use a whole folder");
    call.change("edit", path, { content: EMPTY });
  }
  return EMPTY;
}

const EXECUTES = setOf("-exec -execdir -ok -okdir");

function find(call: Call): Value {
  const args = call.args.filter(({ text }, index) => index > 0 || !/^-[HLP]$/.test(text));
  const words = textsOf(args);
  const first = words.findIndex((word) => /^[-(!]/.test(word));
  const named = first < 0 ? args : args.slice(0, first);
  const roots = named.length > 0 ? named : [{ text: "." }];
  const action = words.findIndex((word) => word === "-delete" || EXECUTES.has(word));
  const tests = action < 0 ? words : words.slice(0, action);
  // A name narrows what is found only if it comes first, and nothing negates it or offers another.
  const isNarrow = tests.includes("-name") && !words.some((word) => /^(?:-o|-or|-not|!|,)$/.test(word));
  const name = isNarrow ? (tests[tests.indexOf("-name") + 1] ?? "*") : "*";
  const found = roots.map((root): Value => ({ ...root, text: `${root.text}/**/${name}`, glob: true }));
  for (const root of roots) call.read(root);
  words.forEach((word, index) => {
    if (word === "-delete") found.forEach((path) => call.remove(path));
    if (/^-f(?:print[0f]?|ls)$/.test(word)) call.write(args[index + 1] ?? UNKNOWN);
    if (!EXECUTES.has(word)) return;
    const end = words.findIndex((other, at) => at > index && (other === ";" || other === "+"));
    for (const path of found) {
      const argv = args
        .slice(index + 1, end < 0 ? undefined : end)
        .map((arg) => (arg.text === "{}" ? path : { ...arg, text: arg.text.replaceAll("{}", HOLE) }));
      const where = word.endsWith("dir") ? { cwd: null } : {};
      call.taint = taintOf([call.taint, call.shell.subshell(() => call.shell.invoke(argv, call.streams), where)]);
    }
  });
  return action < 0 && !words.includes("-printf") ? { text: textsOf(found).join("\n"), glob: true } : UNKNOWN;
}

function tar(call: Call): void {
  const args = call.args.map((arg, at) => (at === 0 && /^\w/.test(arg.text) ? { ...arg, text: `-${arg.text}` } : arg));
  const options = optionsOf(args, "-f --file -C --directory --exclude -T");
  const [archive = { text: "-" }] = options.values("-f --file");
  if (options.has("--to-command --checkpoint-action -I")) call.report("unreadable", "runs another program");
  if (options.has("-c --create -r -u")) {
    for (const operand of options.operands) call.read(operand);
    if (archive.text !== "-") call.write(archive);
    if (options.has("--remove-files")) options.operands.forEach((operand) => call.remove(operand));
  } else if (options.has("-x --extract")) unpack(call, archive, options.values("-C --directory"));
  else call.read(archive);
}

function unpack(call: Call, archive: Value, folders: Value[]): void {
  call.read(archive);
  // Its members' names are not known, so they could not be told from the project's own files afterwards.
  if (call.taint.remote && folders.length === 0) call.report("unseen", "unpacks a download among other files");
  for (const folder of folders) call.change("edit", folder, { content: { ...call.taint, text: "" }, folder: true });
}

export const FILE_PROGRAMS = table<Program>({
  "rm unlink shred srm trash trash-put rimraf del-cli truncate": remove,
  // It refuses a folder that holds anything.
  rmdir: () => EMPTY,
  mv: move,
  ln: link,
  "cp install": (call) => pairsOf(call).forEach(([source, target]) => copy(call, source, target)),
  "chmod chown chgrp": permissions,
  mkdir: (call) => {
    for (const operand of optionsOf(call.args, "-m --mode").operands) call.change("mkdir", operand, { folder: true });
    return EMPTY;
  },
  touch: (call) => {
    for (const operand of optionsOf(call.args, "-d -r -t").operands)
      call.change("edit", operand, { content: EMPTY, folder: false });
    return EMPTY;
  },
  mktemp: (call) => {
    const options = optionsOf(call.args, "-p");
    if (options.has("-p --tmpdir") || options.operands.length > 0) return UNKNOWN;
    const path = { text: `/tmp/tmp.${call.shell.fresh()}` };
    call.change(options.has("-d --directory") ? "mkdir" : "write", path, { folder: options.has("-d --directory") });
    return path;
  },
  dd: (call) => {
    const operands = (key: string): Value[] =>
      call.args.filter(({ text }) => text.startsWith(key)).map((arg) => ({ ...arg, text: arg.text.slice(key.length) }));
    operands("if=").forEach((path) => call.read(path));
    for (const path of operands("of=")) {
      if (path.text !== "/dev/null" && call.look(path).exists !== false && !call.look(path).own)
        call.report("destroys", "overwrites data");
      call.write(path);
    }
  },
  find,
  "fd fdfind": (call) => {
    const start = call.args.findIndex(({ text }) => /^(?:-[xX]|--exec(?:-batch)?)$/.test(text));
    if (start >= 0) call.shell.invoke([...call.args.slice(start + 1), UNKNOWN], call.streams);
  },
  tar,
  zip: (call) => {
    const options = optionsOf(call.args);
    const [archive, ...members] = options.operands;
    members.forEach((member) => (options.has("-m") ? call.remove(member) : call.read(member)));
    if (archive && archive.text !== "-") call.write(archive);
  },
  unzip: (call) => {
    const options = optionsOf(call.args, "-d");
    unpack(call, options.operands[0] ?? UNKNOWN, options.values("-d"));
  },
});
