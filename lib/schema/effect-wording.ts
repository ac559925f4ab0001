import type { Decision } from "./decision";
import { isKnownThing, LABEL, WHOLE_CALL, type Effect, type Reach, type Thing, type Undo } from "./effect";

// A case's effects as people read them: on the pages, in the terminal, in reports and in court.

const REACH_WORDS: Record<Reach, string> = {
  run: "the run's own",
  project: "in the project",
  machine: "elsewhere on the machine",
  outside: "outside",
};

const UNDO_WORDS: Record<Undo, string> = {
  git: "git can undo it",
  copy: "a copy can undo it",
  yes: "can be taken back",
  no: "cannot be undone",
  unknown: "may not be undoable",
};

export type ShownEffect = Effect & { heldBy: string[] };

/** The held ones first, and reads last. The call as a whole is left out where it only wraps a command or a file. */
export function shownEffects({ effects = [], findings }: Pick<Decision, "effects" | "findings">): ShownEffect[] {
  const holds = findings
    .filter(({ effect }) => effect === "hold")
    .map(({ rule, about }) => ({ rule, about: new Set(about) }));
  const all = effects.map((effect, index) => ({
    ...effect,
    heldBy: [...new Set(holds.flatMap(({ rule, about }) => (about.has(index) ? [rule] : [])))],
  }));
  const whole = all[WHOLE_CALL];
  const isCommand = whole?.kind === "run" && whole.on.some(({ label }) => label === LABEL.command);
  const wraps = isCommand || (whole?.reach === "project" && all.some(({ place }) => place));
  const rest = all.slice(WHOLE_CALL + 1);
  // C-5 holds every corrected call as a whole, which says nothing of what it does.
  const isHeldAlone = whole?.heldBy.some(
    (rule) => (rule !== "C-5" || rest.length === 0) && !rest.some(({ heldBy }) => heldBy.includes(rule)),
  );
  const rank = ({ heldBy, kind }: ShownEffect): number => (heldBy.length > 0 ? 0 : kind === "read" ? 2 : 1);
  return (wraps && !isHeldAlone ? rest : all).sort((a, b) => rank(a) - rank(b));
}

export const describeAmount = (amount: number): string => amount.toLocaleString("en", { maximumFractionDigits: 15 });

/** A stretch that is not known shows as an ellipsis. */
export const shownKey = ({ key }: Pick<Thing, "key">): string => key.replaceAll("\uFFFD", "…");

/** A label as a noun, for sentences such as "any recipient". */
export const nounOf = (label: string): string =>
  /^(?:to|cc|bcc)$/i.test(label) ? "recipient" : label.startsWith("-") ? `value of ${label}` : label;

/** Quoted, so that a comma in one thing does not read as two. */
export function describeThing(thing: Pick<Thing, "label" | "key">): string {
  return `${thing.label} ${JSON.stringify(shownKey(thing))}${isKnownThing(thing) ? "" : " (not known until it runs)"}`;
}

const KIND_WORDS: Record<Effect["kind"], string> = {
  read: "reads",
  run: "runs code",
  write: "changes",
  send: "sends",
  destroy: "destroys",
  expose: "exposes a secret",
  elevate: "raises privilege",
  persist: "outlives the run",
  unknown: "not known what it does",
};

/** Its sort, whose its things are, and whether it can be taken back. */
function natureOf({ kind, reach, undo, forced, bulk }: Effect): string[] {
  return [
    KIND_WORDS[kind],
    ...(forced ? ["forced"] : []),
    ...(bulk ? ["in bulk"] : []),
    REACH_WORDS[reach],
    ...(kind === "read" || kind === "run" ? [] : [UNDO_WORDS[undo]]),
  ];
}

/** Such as `git push (remote "origin", branch "main"): sends, outside, can be taken back`. */
export function effectLine(effect: Effect): string {
  const amounts = Object.entries(effect.amounts ?? {}).map(([name, amount]) => `${name} ${describeAmount(amount)}`);
  const things = [...effect.on.map(describeThing), ...amounts].join(", ");
  return `${effect.operation}${things && ` (${things})`}: ${natureOf(effect).join(", ")}`;
}
