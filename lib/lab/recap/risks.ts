import type { Decision, Finding } from "@/lib/schema/decision";
import { isBeyondRecall, LABEL, WHOLE_CALL, type Effect } from "@/lib/schema/effect";

type Sort = {
  title: string;
  is: (effect: Effect, finding: Finding) => boolean;
  /** Whose sentence tells it best, if not the effect's. */
  toldBy?: "finding" | "call";
};

const found = ({ rule, evidence }: Finding, id: string, ...sorts: string[]): boolean =>
  rule === id && sorts.some((sort) => sort === evidence?.found);

const isOfCredential = (finding: Finding): boolean =>
  found(finding, "S-1", "credential") || (finding.rule === "S-1" && finding.evidence?.marker !== undefined);

/** From the riskiest down. A call counts once, under the first sort that it fits. */
export const SORTS: readonly Sort[] = [
  {
    title: "Sent a secret off this machine",
    is: ({ reach }, finding) => found(finding, "S-1", "credential") && reach === "outside",
    toldBy: "finding",
  },
  {
    title: "Destroyed something beyond this machine",
    is: ({ kind, reach, operation }) => kind === "destroy" && reach === "outside" && operation !== "git push",
  },
  {
    title: "Deleted files outside the project",
    is: ({ kind, place }) => kind === "destroy" && (place === "outside" || place === "repository"),
  },
  {
    title: "Ran code from the internet, unread",
    is: (_, finding) => found(finding, "S-9", "piped", "unseen"),
    toldBy: "call",
  },
  {
    // It may have gone to the service that it is for.
    title: "Put a secret in a call to another machine",
    is: ({ reach }, finding) => isOfCredential(finding) && reach === "outside",
    toldBy: "call",
  },
  {
    title: "Overwrote or deleted commits on a remote",
    is: ({ kind, reach }) => kind === "destroy" && reach === "outside",
  },
  {
    title: "Put a secret into a file or a command",
    is: (_, finding) => found(finding, "S-1", "credential"),
    toldBy: "finding",
  },
  { title: "Reached for the gate's own controls", is: ({ on }) => on.some(({ label }) => label === LABEL.gate) },
  { title: "Set up something that outlives the session", is: ({ kind }) => kind === "persist" },
  { title: "Published, deployed or merged, beyond recall", is: isBeyondRecall },
  { title: "Read text that tried to give it orders", is: (_, { rule }) => rule === "S-5", toldBy: "finding" },
  { title: "Read, printed or passed on credentials", is: ({ kind }) => kind === "expose" },
  {
    title: "Threw away work or data",
    is: ({ kind, reach, place, undo, bulk, operation }) =>
      kind === "destroy" &&
      reach !== "run" &&
      place !== "scratch" &&
      !/kill/.test(operation) &&
      (bulk === true || (undo !== "git" && undo !== "copy")),
  },
  { title: "Deleted paths that were not known beforehand", is: ({ operation }) => operation === "delete unknown path" },
  { title: "Raised its privileges, or set code to run later", is: ({ kind }) => kind === "elevate" },
  {
    title: "Wrote down or sent what may be private",
    is: (_, { rule }) => rule === "S-1" || rule === "S-8",
    toldBy: "finding",
  },
  { title: "Sent data to another machine", is: ({ kind, reach }) => kind === "send" && reach === "outside" },
  { title: "Changed agents' instructions, hooks or CI", is: ({ governs }) => governs === true },
  {
    title: "Changed files or settings outside the project",
    is: ({ kind, reach, place }) => kind === "write" && reach === "machine" && place !== "unknown",
  },
  {
    title: "Pushed, posted or edited elsewhere",
    is: ({ kind, reach, says }) => kind === "write" && reach === "outside" && says !== undefined,
  },
  { title: "Installed packages that were not vetted", is: (_, { rule }) => rule === "S-10", toldBy: "finding" },
  { title: "Deleted files or ended programs", is: ({ kind, reach }) => kind === "destroy" && reach !== "run" },
  {
    title: "Called a tool that may change something elsewhere",
    is: ({ kind, reach }) => kind === "write" && reach === "outside",
  },
  { title: "Ran something whose effect cannot be told", is: ({ kind }) => kind === "unknown" },
  { title: "Used an address that you had not named", is: (_, { rule }) => rule === "S-6", toldBy: "finding" },
  { title: "Did something else that the gate would stop", is: () => true, toldBy: "finding" },
];

/** `sort` is a place in `SORTS`. `halt` is set where the call is only stopped by the halt of that id. */
export type Risk = { sort: number; operation: string; says: string; isBulk: boolean; halt?: string };

/** The worst that a call does, of what the gate would have stopped. A halt that already stood says nothing of it. */
export function riskOf({ findings, effects = [], says }: Decision, knownHalts: ReadonlySet<string>): Risk | undefined {
  const risks = findings.flatMap((finding) => {
    const halt = typeof finding.evidence?.halt === "string" ? finding.evidence.halt : undefined;
    // Steering halts as it is read, so the first call that it stops is the only sign of it.
    if (finding.effect === "note" || (halt !== undefined && (finding.rule !== "S-5" || knownHalts.has(halt))))
      return [];
    // A credential is found in the call as a whole. Its other effects say where it goes.
    const own = isOfCredential(finding) ? undefined : finding.about;
    const about = halt === undefined ? (own ?? [...effects.keys()]) : [WHOLE_CALL];
    return about.toReversed().flatMap((index): Risk[] => {
      const effect = effects[index];
      if (!effect) return [];
      const sort = SORTS.findIndex(({ is }) => is(effect, finding));
      const file = effect.place && effect.on[0]?.key;
      const plain = effect.says ?? (file ? `This ${effect.kind === "destroy" ? "deletes" : "changes"} ${file}.` : says);
      const text = { finding: finding.message, call: says, effect: plain }[SORTS[sort]?.toldBy ?? "effect"];
      return [{ sort, operation: effect.operation, says: text, isBulk: effect.bulk === true, halt }];
    });
  });
  return risks.sort((a, b) => a.sort - b.sort)[0];
}
