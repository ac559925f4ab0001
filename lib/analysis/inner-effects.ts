import { Overlay } from "@/lib/base/state";
import type { Tool } from "@/lib/policy/pack";
import { recordFiles } from "@/lib/policy/run-files";
import { respelled } from "@/lib/policy/spellings";
import { findDescription } from "@/lib/policy/tool-names";
import { resolvePath } from "@/lib/base/path";
import type { Action, Facts } from "@/lib/schema/action";
import type { FileChange } from "@/lib/schema/change";
import { terminalsOf } from "@/lib/schema/records/memory";
import { innerCalls } from "./command/inner-calls";
import { installsOf } from "./command/installs";
import { guardedEffects } from "./effects/guarded";
import { installing, unreadable } from "./effects/predicted";
import { commandEffects, type CommandEffects } from "./files/commands";
import { fileChanges } from "./files/files";
import type { CallContext } from "./files/locate";

/** What a call does beyond being a call. `calls` are those of other tools that it makes. */
export type InnerEffects = Pick<CommandEffects, "effects" | "files" | "targets" | "terminals"> & {
  command?: CommandEffects;
  calls?: Action[];
};

/** From a tool's command, files and installs, and those of the calls that it makes. Throws for a bad call. */
export function innerEffects(name: string, tool: Tool, context: CallContext, described: readonly Tool[]): InnerEffects {
  const whole = directEffects(name, tool, context);
  if (!tool.calls) return whole;
  const { calls, unread } = innerCalls(tool, context.args);
  if (unread) whole.effects.push(unreadable(`The script cannot be followed: ${unread}.`));
  const state = new Overlay(context.state);
  let { facts } = context;
  let plain: CommandEffects["plain"] = new Map();
  for (const call of calls) {
    const inner = findDescription(described, call.tool);
    if (!inner || !isTransparent(inner)) {
      whole.effects.push(unreadable(`This calls ${call.tool}, which can be judged only when it is called by itself.`));
      continue;
    }
    const args = respelled(inner, call.args);
    const { effects, files, targets, terminals, command } = directEffects(call.tool, inner, {
      ...context,
      state,
      facts,
      args,
    });
    whole.effects.push(...effects);
    whole.targets.push(...targets);
    whole.files = files.reduce(withChange, whole.files);
    whole.terminals = terminals ?? whole.terminals;
    // Which of several fetches a script makes could itself carry something out.
    if (command && calls.length === 1) plain = command.plain;
    // Each call meets what the earlier ones left.
    recordFiles(
      state,
      context.run.id,
      files.filter(({ op, remote }) => op !== "read" || !remote),
    );
    if (terminals) terminalsOf.set(state, context.run.id, terminals);
    facts = factsAfter(facts, files, context.run.cwd);
  }
  return { ...whole, calls, command: { ...whole, plain, composes: true } };
}

function directEffects(name: string, tool: Tool, context: CallContext): InnerEffects {
  const { args, run, facts } = context;
  const command = commandEffects(tool, context);
  const files = [...fileChanges(tool.files, context), ...(command?.files ?? [])];
  return {
    effects: [
      ...(command?.effects ?? installsOf(tool, args).map(installing)),
      ...guardedEffects(tool, { tool: name, args }, files, { facts, cwd: run.cwd }),
    ],
    files,
    targets: command?.targets ?? [],
    terminals: command?.terminals,
    command,
  };
}

/** Whether all that the tool does shows in its effects, and none of it rests on the call as a whole. */
function isTransparent(tool: Tool): boolean {
  const { kind, shell, patch, files, calls, updates, does, askedBy, composed, targets } = tool;
  if (tool.trace === "all" || tool.statements !== undefined) return false;
  const isLocal = kind !== "send" && kind !== "destroy" && (shell ?? patch ?? files[0]) !== undefined;
  return (kind === "read" || isLocal) && !calls && [updates, does, askedBy, composed, targets].flat().length === 0;
}

/** Edits that follow one another in one file are one change. */
function withChange(changes: FileChange[], next: FileChange): FileChange[] {
  const last = changes.findLast(({ path }) => path === next.path);
  if (last?.op !== "edit" || next.op !== "edit" || last.settings !== next.settings) return [...changes, next];
  const added = next.after === undefined ? `${last.after ?? last.added ?? ""}${next.added ?? ""}` : undefined;
  const declares = last.declares || next.declares ? [...(last.declares ?? []), ...(next.declares ?? [])] : undefined;
  const hasStake = (change: FileChange): boolean => Boolean(change.undo ?? change.secret ?? change.remote);
  if (hasStake(last) || hasStake(next)) return [...changes, next];
  const pending = { declares, pickedUp: last.pickedUp ?? next.pickedUp, acts: last.acts ?? next.acts };
  return changes.map((one) => (one === last ? { ...last, after: next.after, added, ...pending } : one));
}

function factsAfter(facts: Facts, changes: readonly FileChange[], cwd: string | null): Facts {
  const files = Object.entries(facts.files ?? {}).map(([spelling, fact]) => {
    const at = resolvePath(fact.realPath ?? spelling, cwd);
    const change = changes.findLast(({ path, op }) => path === at && op !== "read" && op !== "run");
    const exists = change?.op !== "delete" && change?.op !== "move";
    return [spelling, change ? { ...fact, exists, text: change.after, sha256: undefined } : fact] as const;
  });
  return facts.files ? { ...facts, files: Object.fromEntries(files) } : facts;
}
