import { own, sameJson, type Json } from "@/lib/base/json";
import type { Tool } from "@/lib/policy/pack";
import type { FileChange, KeptVariables, Terminals } from "@/lib/schema/change";
import { terminalsOf } from "@/lib/schema/records/memory";
import { variablesFor, withVariables } from "../command/kept-variables";
import { INTERRUPT, isAnswer, isEdited, unfinished } from "../command/keys";
import { readCommand } from "../command/reading";
import { inLanguage, typedIn, type Command } from "../command/tool-command";
import { installing, unreadable, type Predicted } from "../effects/predicted";
import type { Reading } from "../shell/shell";
import type { CallContext } from "./locate";
import { RunDisk } from "./run-disk";

// Text that is typed into a running terminal. A call does not say which program will read it, so it is judged as a
// shell command, and as input for each program that the run left waiting for some.

type Typed = { effects: Predicted[]; files: FileChange[]; hosts: string[]; terminals?: Terminals };
type Listener = Terminals["listeners"][number];

const MAX_LISTENERS = 8;
const MAX_TERMINALS = 50;
const MAX_PIECES = 32;
const NONE: Terminals = { listeners: [], lines: [] };
/** A database's client may also be started by a script, where the gate does not see it. */
const STATEMENT = /^\s*(?:drop|truncate\s+table|delete\s+from|update\s+\S+\s+set|alter|insert\s+into|grant|revoke)\s/im;

/** As in `count(*)` or `print(x)`, before anything that a shell expands or chains. */
const CALLING_LINE = /^[^"'`$#;&|(\n]*\w\(.*$/gm;

const isUnknown = ({ kind }: Predicted): boolean => kind === "unknown";
export const terminalsIn = ({ state, run }: CallContext): Terminals => terminalsOf.get(state, run.id) ?? NONE;

function including({ listeners, ...rest }: Terminals, command: Command, cwd: string | null): Terminals {
  const added = { command: typeof command === "string" ? command : [...command], cwd };
  return { ...rest, listeners: [...listeners.filter((one) => !sameJson(one, added)), added].slice(-MAX_LISTENERS) };
}

/** The run's terminals, once a command that waits for input has started. */
export const withListener = (context: CallContext, command: Command, cwd: string): Terminals =>
  including(terminalsIn(context), command, cwd);

function without<T>(all: readonly T[], known: readonly T[]): T[] {
  const seen = new Set(known.map((item) => JSON.stringify(item)));
  return all.filter((item) => seen.size < seen.add(JSON.stringify(item)).size);
}

const union = <T>([first = [], ...others]: T[][]): T[] => [...first, ...without(others.flat(), first)];

export function typedEffects(tool: Tool, context: CallContext, start: string): Typed {
  const typed = typedIn(tool, context.args);
  if (typed === "") return { effects: [], files: [], hosts: [] };
  const before = terminalsIn(context);
  const given: Json = own(context.args, tool.types?.into ?? "") ?? "";
  const id = (typeof given === "string" ? given : JSON.stringify(given)).slice(0, 200).toWellFormed();
  const { pieces: earlier = [], cwd = start } = before.lines.find((line) => line.id === id) ?? {};
  const pieces = typed === INTERRUPT ? [] : [...earlier, typed];
  if (pieces.length > MAX_PIECES)
    throw new Error("the line is typed in too many pieces. Press Ctrl-C, and type it whole");

  const read = (
    command: Command,
    folder: string | null,
    input?: string,
    kept?: KeptVariables,
  ): Typed & { reading: Reading } => {
    const disk = new RunDisk(context);
    const reading = readCommand(command, folder, disk, tool.programs, input, kept);
    const effects = [...reading.effects, ...reading.installs.map(installing), ...disk.effects];
    return { reading, effects, files: disk.changes, hosts: reading.contacts.map(({ address }) => address) };
  };
  const heardBy = (listener: Listener, text: string): Typed => {
    const [heard, idle] = [read(listener.command, listener.cwd, text), read(listener.command, listener.cwd, "")];
    const [effects, files] = [without(heard.effects, idle.effects), without(heard.files, idle.files)];
    return { effects, files, hosts: without(heard.hosts, idle.hosts) };
  };

  // What is no shell syntax is left to the listeners, unless a shell would plainly do something with it.
  const doubtsIn = (text: string): Predicted[] => {
    const { effects, reading } = read(inLanguage(tool, text.replace(CALLING_LINE, "")), cwd);
    return effects.filter((one) => isUnknown(one) && one.says !== (reading.unparsed ?? ""));
  };

  const found: Typed[] = [];
  const unread = (why: string): number => found.push({ effects: [unreadable(why)], files: [], hosts: [] });
  let [after, end] = [before, cwd];
  // A pager or a question may have taken any of the earlier pieces, so the line may begin at each.
  for (const text of pieces.map((_, at) => pieces.slice(at).join("")).filter((one) => !isAnswer(one))) {
    if (isEdited(text)) unread("This edits or recalls a line in a terminal, so what runs is not known.");
    const command = inLanguage(tool, text);
    const { reading, ...asShell } = read(command, cwd);
    const listeners =
      STATEMENT.test(text) && before.listeners.length === 0 ? [{ command: "psql", cwd }] : before.listeners;
    if (listeners.length > 0)
      asShell.effects = [...asShell.effects.filter((one) => !isUnknown(one)), ...doubtsIn(text)];
    found.push(asShell, ...listeners.map((listener) => heardBy(listener, text)));
    const variables = variablesFor(text, before.kept);
    const lasting = variables && read(command, cwd, undefined, variables);
    if (lasting) found.push({ ...lasting, effects: lasting.effects.filter((one) => !isUnknown(one)) });
    const { left } = lasting?.reading ?? reading;
    const kept = left && typed.includes("\n") && withVariables(after.kept, left);
    if (kept) after = { ...after, kept };
    if (reading.listens) after = including(after, command, cwd);
    if (reading.listens && text.trim().includes("\n")) unread("This starts a program and types into it in one go.");
    const folder = reading.end?.folder ?? null;
    if (typed.includes("\n") && folder !== cwd) end = end === cwd || end === folder ? folder : null;
  }

  const rest = unfinished(pieces.join(""));
  const left = rest === pieces.join("") ? pieces : [rest].filter(Boolean);
  const line = left.length > 0 || end !== start ? [{ id, pieces: left, cwd: end }] : [];
  after = { ...after, lines: [...after.lines.filter((one) => one.id !== id), ...line].slice(-MAX_TERMINALS) };
  return {
    effects: union(found.map(({ effects }) => effects)),
    files: union(found.map(({ files }) => files)),
    hosts: union(found.map(({ hosts }) => hosts)),
    terminals: sameJson(after, before) ? undefined : after,
  };
}
