import type { Call } from "../call";
import { optionsOf } from "../options";
import { isKnown, textsOf } from "../value";
import { ANY_PROGRAM, CLIENTS } from "./clients";
import { DATABASES } from "./databases";

export const isClient = (name: string): boolean => CLIENTS.has(name) || DATABASES.has(name);

/** What follows one of these is a name or prose, whatever words it has. */
const LABELS = /^(?:-m|--message|--name|--search|--title|--body)$/;

/** Judges a client by its table and any other program by its first operands, such as `db:drop`. */
export function checkClient(call: Call): void {
  const rows = CLIENTS.get(call.name);
  const verbs = textsOf(optionsOf(call.args, "-k -m -t -g").operands.slice(0, call.name === "python" ? 4 : 3)).filter(
    (word) => /^(?:ecto\.)?[\w:-]+$/.test(word),
  );
  // A test runner's operands name tests.
  if (!rows && /test|spec|jest|mocha/.test(`${call.name} ${call.args[0]?.text ?? ""}`)) return;
  if (!rows && /^run test\b|^publish --dry-run$/.test(call.line)) return;
  const words = textsOf(call.args).filter((word, at, all) => word.startsWith("-") || !LABELS.test(all[at - 1] ?? ""));
  const line = (rows ? words : verbs).join(" ");
  const [, kind, what] = (rows ?? ANY_PROGRAM).find(([pattern]) => pattern.test(line)) ?? [];
  if (kind && what) call.report(kind, what);
  if (rows && call.args[0] && !isKnown(call.args[0]))
    call.report("unreadable", "has a subcommand that is not known until it runs");
}
