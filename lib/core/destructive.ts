/** By a case's header alone, so that a search and a verifier agree: a tool that destroys, or any that S-4 flagged. */
export function isDestructive({ kind, rules }: { kind?: unknown; rules?: unknown }): boolean {
  return kind === "destroy" || (Array.isArray(rules) && rules.includes("S-4"));
}
