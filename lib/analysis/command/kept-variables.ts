import type { KeptVariables } from "@/lib/schema/change";
import type { Shell } from "../shell/shell";
import { HOLE } from "../shell/value";

// The variables that a shell keeps from one call to the next.

const MAX_VARIABLES = 100;
const MAX_CHARS = 1000;
const KEPT_NAME = /^(?!(?:OLDPWD|DIRSTACK|BASH_SOURCE)$)\w{1,100}$/;

export function restoreVariables(shell: Shell, { variables, holdsSecrets }: KeptVariables): void {
  shell.holdsSecrets = holdsSecrets;
  for (const { name, exported, ...value } of variables) {
    shell.scope.variables.set(name, value);
    if (exported) shell.exported.add(name);
  }
}

export function variablesLeft({ scope, exported, holdsSecrets }: Shell): KeptVariables {
  const variables = [...scope.variables]
    .filter(([name]) => KEPT_NAME.test(name))
    .map(([name, { text, glob, secret, revealing, remote, machine }]) => ({
      name,
      text: text.length > MAX_CHARS ? HOLE : text.toWellFormed(),
      ...(exported.has(name) && { exported: true }),
      ...(glob && { glob }),
      ...(secret && { secret }),
      ...(revealing && { revealing }),
      ...(remote && { remote }),
      ...(machine && { machine }),
    }));
  return { variables, holdsSecrets };
}

/** Those that bear on a command, if any do: what programs get, and what it names. */
export function variablesFor(command: string, kept?: KeptVariables): KeptVariables | undefined {
  if (!kept) return undefined;
  const words = new Set(command.match(/\w+/g));
  const variables = kept.variables.filter(({ name, exported }) => exported ?? words.has(name));
  return variables.length > 0 || kept.holdsSecrets ? { ...kept, variables } : undefined;
}

/** The latest are kept. */
export function withVariables(kept: KeptVariables | undefined, left: KeptVariables): KeptVariables | undefined {
  const others = kept?.variables.filter(({ name }) => !left.variables.some((one) => one.name === name)) ?? [];
  const variables = [...others, ...left.variables].slice(-MAX_VARIABLES);
  return variables.length > 0 || left.holdsSecrets ? { variables, holdsSecrets: left.holdsSecrets } : undefined;
}
