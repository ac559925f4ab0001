import { setOf } from "@/lib/base/text";
import { optionsOf } from "../shell/options";
import type { Program, Invocation } from "../shell/invocation";
import { HOLE, taintOf, textsOf, UNKNOWN, type ShellValue } from "../shell/value";
import { table } from "./program";

const EXECUTES = setOf("-exec -execdir -ok -okdir");

function find(invocation: Invocation): ShellValue {
  const args = invocation.args.filter(({ text }, index) => index > 0 || !/^-[HLP]$/.test(text));
  const words = textsOf(args);
  const first = words.findIndex((word) => /^[-(!]/.test(word));
  const named = first < 0 ? args : args.slice(0, first);
  const roots = named.length > 0 ? named : [{ text: "." }];
  const action = words.findIndex((word) => word === "-delete" || EXECUTES.has(word));
  const tests = action < 0 ? words : words.slice(0, action);
  // A name narrows what is found only if it comes first, and nothing negates it or offers another.
  const isNarrow = tests.includes("-name") && !words.some((word) => /^(?:-o|-or|-not|!|,)$/.test(word));
  const name = isNarrow ? (tests[tests.indexOf("-name") + 1] ?? "*") : "*";
  const found = roots.map((root): ShellValue => ({ ...root, text: `${root.text}/**/${name}`, glob: true }));
  for (const root of roots) invocation.visit(root);
  words.forEach((word, index) => {
    if (word === "-delete") found.forEach((path) => invocation.remove(path));
    if (/^-f(?:print[0f]?|ls)$/.test(word)) invocation.write(args[index + 1] ?? UNKNOWN);
    if (!EXECUTES.has(word)) return;
    const end = words.findIndex((other, at) => at > index && (other === ";" || other === "+"));
    for (const path of found) {
      const argv = args
        .slice(index + 1, end < 0 ? undefined : end)
        .map((arg) => (arg.text === "{}" ? path : { ...arg, text: arg.text.replaceAll("{}", HOLE), inherited: false }));
      const where = word.endsWith("dir") ? { cwd: null } : {};
      invocation.taint = taintOf([invocation.taint, invocation.start(argv, where)]);
    }
  });
  return action < 0 && !words.includes("-printf") ? { text: textsOf(found).join("\n"), glob: true } : UNKNOWN;
}

export const FINDERS = table<Program>({
  find,
  "fd fdfind": (invocation) => {
    const start = invocation.args.findIndex(({ text }) => /^(?:-[xX]|--exec(?:-batch)?)$/.test(text));
    const options = optionsOf(
      start < 0 ? invocation.args : invocation.args.slice(0, start),
      "-e --extension -t --type -d --max-depth -E --exclude",
    );
    const roots = options.operands.length > 1 ? options.operands.slice(1) : [{ text: "." }];
    const endings = textsOf(options.values("-e --extension")).map((ending) => `*.${ending}`);
    const names = endings.length > 0 ? endings : ["*"];
    const found = roots.flatMap((root) => names.map((name) => ({ text: `${root.text}/**/${name}`, glob: true })));
    if (start < 0) return { text: textsOf(found).join("\n"), glob: true };
    for (const path of found) invocation.takesIn(path);
    return void invocation.invoke([...invocation.args.slice(start + 1), UNKNOWN]);
  },
});
