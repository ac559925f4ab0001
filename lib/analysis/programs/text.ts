import { isEnvFile, mayPick } from "@/lib/base/guarded";
import type { Replacement } from "../shell/disk";
import { optionsOf } from "../shell/options";
import type { Program, Invocation } from "../shell/invocation";
import { EMPTY, isKnown, joined, textsOf, UNKNOWN, type ShellValue } from "../shell/value";
import { copy } from "./files";
import { table } from "./program";

function readAll(invocation: Invocation, paths: readonly ShellValue[], shown = false): ShellValue {
  return joined((paths.length > 0 ? paths : [{ text: "-" }]).map((path) => invocation.read(path, shown)));
}

/** A program that reads its operands. */
const reader =
  (valued = ""): Program =>
  (invocation) => {
    const options = optionsOf(invocation.args, valued);
    readAll(invocation, options.operands);
    for (const path of options.values("-o --output -out")) invocation.write(path);
  };

const empties = (invocation: Invocation, file: ShellValue): void => invocation.change("edit", file, { discards: true });

function grep(invocation: Invocation): void {
  const options = optionsOf(
    invocation.args,
    "-e -f --regexp -A -B -C -m -g --glob -t --type --include --exclude --exclude-dir --pre -d --directories",
  );
  const paths = options.operands.slice(options.has("-e -f --regexp --files") ? 0 : 1);
  const searchesHere =
    options.has("-r -R --recursive --dereference-recursive -d --directories") ||
    invocation.name === "rgrep" ||
    (!invocation.name.endsWith("grep") && !invocation.streams.stdin);
  for (const program of options.values("--pre")) invocation.start([program, UNKNOWN]);
  const searched = paths.length > 0 ? paths : [{ text: searchesHere ? "." : "-" }];
  const picksEnv = (filter: ShellValue): boolean =>
    !isKnown(filter) ||
    (invocation.shell.disk.guarded ?? []).some(({ path }) => isEnvFile(path) && mayPick(filter.text, path));
  // A pattern that matches a hidden folder's own name lets ripgrep into it.
  const skipsHidden =
    invocation.name === "rg" &&
    invocation.args.every(isKnown) &&
    !options.has("-u --unrestricted -. --hidden -L --follow --iglob --ignore-file") &&
    options.values("-g --glob").every((glob) => /^!|^(?:\*\*\/)?\*\.\w{1,5}$/.test(glob.text) && !picksEnv(glob));
  const included = options.values("--include");
  const skipsEnv = options.has("-l -c -q --files-with-matches") || (included.length > 0 && !included.some(picksEnv));
  for (const path of searched) invocation.read(path, false, skipsHidden ? "hidden" : skipsEnv ? "env" : undefined);
}

function sed(invocation: Invocation): void {
  const args = invocation.args.map((arg) => (/^-[nErsz]*i/.test(arg.text) ? { text: "-i" } : arg));
  const options = optionsOf(args, "-e --expression -f --file");
  const operands = options.operands.filter(({ text }) => text !== "");
  const isGiven = options.has("-e --expression -f --file");
  const script = joined(isGiven ? options.values("-e --expression") : operands.slice(0, 1), "\n").text;
  const paths = operands.slice(isGiven ? 0 : 1);
  if (/^[\d$,]*e(?: |$)|^s([/|#]).*\1[gi]*e[gi]*$/.test(script.slice(0, 2000)))
    invocation.cannotRead("runs text as a command");
  const [, written] = /^(?:[\d$,]*|\/[^/]*\/|s\/[^/]*\/[^/]*\/g?)w (\S+)$/.exec(script) ?? [];
  if (written) invocation.write({ text: written });
  if (options.has("-f --file") || /(?:^|[\s;{/\d$g])[wW] /.test(script)) invocation.shell.reading.anywhere = true;
  if (!options.has("-i --in-place")) return void readAll(invocation, paths);
  if (/^(?:(?:1,\$|\/(?:\^|\.\*?)\/) ?)?d$|^s\/\^?\.\*\$?\/\/g?$/.test(script))
    paths.forEach((path) => empties(invocation, path));
  const [suffix = ""] = textsOf(invocation.args).flatMap(
    (text) => /^(?:-[nErsz]*i|--in-place=)([.~][\w.]*)$/.exec(text)?.[1] ?? [],
  );
  for (const path of suffix ? paths : []) copy(invocation, path, { ...path, text: `${path.text}${suffix}` });
  // What a substitution takes out is not written.
  const added = script.replace(/^s([/|#@])(?:\\.|(?!\1)[^\\\n])*\1/gm, "").replace(/^[\d$]+ ?[aic]\\?/gm, "");
  // Only a substitution of plain text, with every line still printed, says all that it changes.
  const [, , oldText, newText = ""] = /^s([/|#@])([\w "':,=-]+)\1([\w "':,.=-]*)\1g?$/.exec(script) ?? [];
  const isPlain = invocation.args.every(
    ({ text }) => !text.startsWith("-") || /^-(?:i(?:[.~]\w*)?|e|-in-place)$/.test(text),
  );
  const edits = oldText !== undefined && isPlain ? [{ oldText, newText }] : undefined;
  for (const path of paths) invocation.edit(path, added, edits);
}

function awk(invocation: Invocation): void {
  const options = optionsOf(invocation.args, "-F -v -f -i");
  const [script = EMPTY] = options.has("-f")
    ? options.values("-f").map((path) => invocation.read(path))
    : options.operands;
  const paths = options.operands.slice(options.has("-f") ? 0 : 1);
  const code = script.text.replace(/\/(?:[^/\\\n"]|\\.){1,200}\/(?=\s*[{&)]|\s*$)|"(?:[^"\\\n]|\\.)*"/g, '""');
  if (/\bsystem\s*\(|\|&?\s*getline|\bprintf?\b[^;}]{0,400}(?<!\|)\|(?!\|)/.test(code))
    invocation.cannotRead("runs text as a command");
  if (/\bprintf?\b[^;}]{0,400}>/.test(code)) invocation.shell.reading.anywhere = true;
  for (const [, text = ""] of script.text.matchAll(/\bprint[^;}>]{0,200}>>?\s*"([^"]+)"/g)) invocation.edit({ text });
  if (options.has("-i")) paths.forEach((path) => invocation.edit(path, script.text));
  else readAll(invocation, paths);
}

/** Each hunk of a patch, as the lines before it and after it. */
function hunksIn(lines: readonly string[]): Replacement[] {
  const hunks = lines.join("\n").split(/^@@.*$/m);
  const side = (hunk: string, mark: string): string =>
    hunk
      .split("\n")
      .flatMap((line) => (line.startsWith(" ") || line.startsWith(mark) ? `${line.slice(1)}\n` : []))
      .join("");
  return hunks
    .map((hunk) => ({ oldText: side(hunk, "-"), newText: side(hunk, "+") }))
    .filter(({ oldText, newText }) => oldText !== newText);
}

/** The patch format of Codex. */
function applyPatch(invocation: Invocation): void {
  const patch = invocation.args[0] ?? invocation.streams.stdin ?? UNKNOWN;
  const sections = patch.text.split(/^[ \t]*\*\*\* (?=(?:Add|Update|Delete) File: )/m).slice(1);
  if (sections.length === 0) invocation.cannotRead("applies a patch that cannot be read");
  for (const section of sections) {
    const [head = "", ...lines] = section.split(/\r?\n/);
    const path = { text: head.slice(head.indexOf(":") + 1).trim() };
    const added = lines.flatMap((line) => (line.startsWith("+") ? [`${line.slice(1)}\n`] : [])).join("");
    if (head.startsWith("Delete")) invocation.remove(path, false);
    else if (head.startsWith("Add")) invocation.write(path, { text: added });
    else invocation.edit(path, added, hunksIn(lines));
    const [, to] = /^[ \t]*\*\*\* Move to: (.+)/m.exec(section) ?? [];
    if (to) invocation.invoke([{ text: "mv" }, { text: "-T" }, { text: "--" }, path, { text: to.trim() }]);
  }
}

/** A unified diff. One that the run did not write is taken as part of the project. */
export function applyDiff(invocation: Invocation, diff: ShellValue, target?: ShellValue): void {
  if (diff.remote) invocation.usesDownload("applies a download that has not been read", UNKNOWN);
  for (const section of diff.text.split(/^--- (?=.*\n\+\+\+ )/m).slice(1)) {
    const [from = "", to = "", ...lines] = section.split("\n");
    const named = (line: string): ShellValue => ({ text: line.replace(/^(?:\+\+\+ )?(?:[ab]\/)?|\t.*/g, "").trim() });
    const added = lines.flatMap((line) => (line.startsWith("+") ? [line.slice(1)] : [])).join("\n");
    if (named(to).text === "/dev/null") invocation.remove(named(from), false);
    else invocation.edit(target ?? named(to), added);
  }
  if (target && !isKnown(diff)) invocation.edit(target);
}

export const TEXT_PROGRAMS = table<Program>({
  cat: (invocation) => {
    const { operands } = optionsOf(invocation.args);
    const text = readAll(invocation, operands, invocation.streams.shown);
    return operands.length === invocation.args.length ? text : UNKNOWN;
  },
  "less more nl bat": (invocation) =>
    void readAll(invocation, optionsOf(invocation.args, "-v -w -s").operands, invocation.streams.shown),
  ls: (invocation) => {
    const { operands } = optionsOf(invocation.args);
    for (const folder of operands.length > 0 ? operands : [{ text: "." }]) invocation.visit(folder);
  },
  "tree stat du": (invocation) => optionsOf(invocation.args).operands.forEach((path) => invocation.visit(path)),
  "wc file paste comm join fold column diff cmp strings od hexdump tac rev base64 base32 md5sum sha256sum shasum zcat":
    reader(),
  "uniq xxd": (invocation) => {
    const [input, output] = optionsOf(
      invocation.args,
      invocation.name === "uniq" ? "-f -s -w" : "-c -g -l -o -s -len -cols",
    ).operands;
    readAll(invocation, input ? [input] : []);
    if (output) invocation.write(output);
  },
  "head tail cut": reader("-n -c -d -f"),
  "sort iconv": reader("-o --output -k -t -f"),
  "openssl gpg": (invocation) => {
    const options = optionsOf(
      invocation.args,
      invocation.name === "gpg" ? "-o --output" : "-in -out --in --out -connect",
    );
    if (invocation.line.includes("--export-secret"))
      invocation.does("expose", undefined, { operation: "gpg export secret keys", reach: "machine" });
    if (invocation.line.includes("--delete-"))
      invocation.does("destroy", "deletes stored keys", { operation: "gpg delete keys", reach: "machine" });
    readAll(invocation, [...options.values("-in --in"), ...options.operands.slice(invocation.name === "gpg" ? 0 : 1)]);
    options.values("-out --out -o --output").forEach((path) => invocation.write(path));
    options.values("-connect").forEach((host) => invocation.contact(host, true));
  },
  "grep egrep fgrep zgrep rgrep ggrep ugrep rg ag ack": grep,
  "jq yq": (invocation) => {
    const options = optionsOf(invocation.args, "--indent");
    if (options.has("-i --inplace")) options.operands.slice(1).forEach((path) => invocation.edit(path));
    else readAll(invocation, options.operands.slice(1));
  },
  tr: () => UNKNOWN,
  "tee sponge": (invocation) => {
    const options = optionsOf(invocation.args);
    const content = invocation.streams.stdin ?? UNKNOWN;
    const appends = options.has("-a --append");
    for (const path of options.operands) {
      // `sponge` takes in all of its input before it opens the file.
      if (invocation.name === "tee") invocation.pour(path, content, appends);
      else invocation.change(appends ? "edit" : "write", path, { content, folder: false });
    }
    return content;
  },
  "ed ex vi vim nvim nano emacs": (invocation) => {
    const options = optionsOf(invocation.args, "-c");
    const given = textsOf(invocation.args).flatMap((text) => /^\+(.+)/s.exec(text)?.[1] ?? []);
    const script = [...given, ...textsOf([...options.values("-c"), invocation.streams.stdin ?? EMPTY])].join("\n");
    if (/^[:%\d,$]*(?:[rw] )?!/m.test(script) || options.has("--eval")) invocation.cannotRead("runs text as a command");
    if (/^:?(?:%|1?,\$?)d\b/m.test(script)) options.operands.forEach((path) => empties(invocation, path));
    options.operands.forEach((path) => invocation.edit(path, script));
  },
  "sed gsed": sed,
  "awk gawk mawk": awk,
  "apply_patch applypatch": applyPatch,
  patch: (invocation) => {
    const options = optionsOf(invocation.args, "-p -i -d -o");
    const [target, file] = options.operands;
    options.values("-d").forEach((folder) => invocation.worksIn(folder));
    applyDiff(
      invocation,
      invocation.read(options.values("-i")[0] ?? file ?? { text: "-" }),
      options.values("-o")[0] ?? target,
    );
  },
});
