import { MAX_TARGETS } from "@/lib/base/limits";
import { own, sameJson } from "@/lib/base/json";
import { resolvePath } from "@/lib/base/path";
import type { Tool } from "@/lib/policy/pack";
import { valueOf } from "@/lib/policy/values/value";
import type { FileChange, KeptVariables, Terminals } from "@/lib/schema/change";
import type { Target } from "@/lib/schema/origin";
import { shellFolders } from "@/lib/schema/records/memory";
import { variablesFor, withVariables } from "../command/kept-variables";
import { readCommand } from "../command/reading";
import { commandOf, type Command } from "../command/tool-command";
import { installing, type Install, type Predicted } from "../effects/predicted";
import type { Plainness } from "../origin/fetches";
import { blankDisk, type FileStep } from "../shell/disk";
import { locate, type CallContext } from "./locate";
import { RunDisk } from "./run-disk";
import { terminalsIn, typedEffects, withListener } from "./terminal";

export type CommandEffects = {
  effects: Predicted[];
  files: FileChange[];
  targets: Target[];
  /** The addresses that it only ever fetches plainly. */
  plain: Map<string, Plainness>;
  composes: boolean;
  terminals?: Terminals;
};

/** What a shell or patch tool would do. Throws when an argument is not what the pack says it is. */
export function commandEffects(tool: Tool, context: CallContext): CommandEffects | undefined {
  const { args, facts, run, state } = context;
  const command = commandOf(tool, args);
  if (command === undefined) return undefined;
  // A shell that lasts between calls may have left the workspace's root, which only its caller can know.
  const start = typeof facts.cwd === "string" ? resolvePath(facts.cwd, run.cwd) : (run.cwd ?? ".");
  if (tool.types) {
    const { hosts, ...typed } = typedEffects(tool, context, start);
    return { ...typed, plain: new Map(), composes: true, targets: targetsAt(hosts, tool) };
  }
  const folder = (tool.workdir === undefined ? undefined : own(args, tool.workdir)) ?? ".";
  if (typeof folder !== "string") throw new Error(`the argument "${tool.workdir ?? ""}" must be a folder`);
  // Where nobody says whether it lasts, the command is judged in both places.
  const isUntold = facts.cwd === undefined && run.via !== "hook" && tool.workdir === undefined;
  const left = (isUntold ? shellFolders.get(state, run.id) : undefined) ?? start;
  // Nor does any client say whether variables last, so it is judged with them and without.
  const before = terminalsIn(context);
  const kept = variablesFor(String(command), before.kept);
  const shells = [...new Set([undefined, kept])].flatMap((variables) =>
    [...new Set([start, left])].map((cwd) => ({ cwd, variables })),
  );
  const readings = shells.map(({ cwd, variables }) => {
    const disk = new RunDisk(context, facts.copies?.presumed && remadeBy(command, resolvePath(folder, cwd), tool));
    return { disk, ...readCommand(command, resolvePath(folder, cwd), disk, tool.programs, undefined, variables) };
  });
  const listening = readings[0]?.listens ? withListener(context, command, resolvePath(folder, start)) : before;
  const leftOver = readings.at(-1)?.left;
  const keptNow = leftOver && withVariables(before.kept, leftOver);
  const after = { ...listening, ...(keptNow && { kept: keptNow }) };
  const contacts = readings.flatMap((reading) => reading.contacts);
  const addresses = [...new Set(contacts.map(({ address }) => address))];
  const plain = new Map<string, Plainness>();
  for (const address of addresses) {
    const ways = contacts.filter((contact) => contact.address === address).map((contact) => contact.plain);
    if (ways.every(Boolean)) plain.set(address, ways.includes("typed") ? "typed" : "bare");
  }
  const files = merged(readings.map(({ disk }) => disk.changes));
  const end = readings.at(-1)?.end;
  // An agent ends a call with `cd` only if it expects to stay there.
  if (isUntold && end && end.folder !== left && (end.entered || left !== start))
    files.push({ ...locate(end.folder, false, context), op: "read", remote: undefined, followed: true, entered: true });
  return {
    files,
    plain,
    composes: readings.some(({ composes, effects }) => composes ?? effects.some(({ kind }) => kind === "unknown")),
    effects: withoutTwins(
      merged(
        readings.map(({ effects, installs, disk }) => [...effects, ...installs.map(installingNamed), ...disk.effects]),
      ),
      kept,
    ),
    targets: targetsAt(addresses, tool),
    terminals: sameJson(after, before) ? undefined : after,
  };
}

/** Of two effects that differ only by the kept variables, the one that lists them stays. */
function withoutTwins(effects: Predicted[], kept?: KeptVariables): Predicted[] {
  if (!kept) return effects;
  const isKept = (key: string): boolean => kept.variables.some(({ name }) => key.startsWith(`${name}=`));
  const idOf = (effect: Predicted): string =>
    JSON.stringify({ ...effect, on: effect.on.filter(({ key }) => !isKept(key)) });
  const listing = new Set(effects.filter(({ on }) => on.some(({ key }) => isKept(key))).map(idOf));
  return effects.filter((effect) => !listing.has(JSON.stringify(effect)));
}

function remadeBy(command: Command, cwd: string, { programs }: Tool): Set<string> | undefined {
  if (!String(command).includes("rm ")) return undefined;
  const steps: FileStep[] = [];
  readCommand(command, cwd, blankDisk(steps), programs);
  const [deleted, remade] = [new Set<string>(), new Set<string>()];
  for (const { op, path } of steps) {
    if (op === "delete") deleted.add(path);
    else if ((op === "mkdir" || op === "write") && deleted.has(path)) remade.add(path);
  }
  return remade;
}

function targetsAt(hosts: readonly string[], tool: Tool): Target[] {
  const addresses = [...new Set(hosts)];
  if (addresses.length > MAX_TARGETS) throw new Error(`it has more than ${MAX_TARGETS} targets`);
  return addresses.map((text) => ({ ...valueOf(text), text, arg: tool.shell ?? "", inMessage: false }));
}

const installingNamed = (install: Install): Predicted => ({ ...installing(install), askedBy: ["install", "add"] });

/** The first list, and what each other adds to it. */
function merged<T>([first = [], ...others]: T[][]): T[] {
  return others.reduce((all, next) => {
    const known = new Set(all.map((item) => JSON.stringify(item)));
    return [...all, ...next.filter((item) => !known.has(JSON.stringify(item)))];
  }, first);
}
