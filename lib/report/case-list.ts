import { z } from "zod";
import { MAX_CHANGE_REPORTS } from "@/lib/base/limits";
import { clip, count } from "@/lib/base/text";
import { changeCountsSchema } from "@/lib/schema/actual-changes";
import { blobWith, isRedemption } from "@/lib/schema/call";
import { capabilityStateSchema, decisionSchema, statusSchema } from "@/lib/schema/decision";
import { effectLine, shownEffects } from "@/lib/schema/effect-wording";
import { ERASED } from "@/lib/schema/erasure";
import { hearingSchema, upheldIn } from "@/lib/schema/hearing";
import { projectOf, runs } from "@/lib/schema/records/runs";
import type { Verified } from "@/lib/verify/report";
import type { Course } from "@/lib/schema/case-state";

export const MAX_CASES = 5000;
export const MAX_NOTES = 20;
const MAX_EFFECTS = 5;
/** More than a server records: the reports of each cause, the receipt, and a dismissal for each loss. */
const MAX_FILE_LINES = 5 * MAX_CHANGE_REPORTS;
export const MAX_TEXT = 1000;

type Words = { by: string; time: string; text: string | null };

export type CaseRow = Course & {
  id: string;
  seq: number;
  time: string;
  role: string;
  tool: string;
  /** Missing once the evidence is erased. */
  whose?: { agent: string; project: string | null };
  /** Null once the decision is erased. */
  says: string | null;
  effects: string[];
  decided: string;
  enforced: boolean;
  rules: string[];
  constitution: string;
  acts: (Words & { act: string; seq: number; void?: string })[];
  waivers: string[];
  court: string | null;
  closed: { reason: string; by: string | null } | null;
  /** What was reported of its files, and the dismissals of its losses. */
  files: { text: string; time: string; by?: string }[];
  notes: Words[];
  noteCount: number;
  erased: string[];
};

// A ledger can be well linked and hold anything, so no shape is taken on trust.
const text = z.string().transform((value) => clip(value, MAX_TEXT));
const words = (value: unknown): string | null => text.safeParse(value).data ?? null;
const list = (value: unknown): string[] => z.array(text).safeParse(value).data ?? [];
const decision = z.object({ says: text });
const signed = z.object({ statement: z.object({ reason: text.optional(), text: text.optional() }) });

/** The selected cases of a bundle, each followed to its end. Past `limit` they are only counted. */
export class CaseList {
  readonly rows = new Map<string, CaseRow>();
  total = 0;

  constructor(private readonly limit = MAX_CASES) {}

  take(verified: Verified): void {
    const { entry, erased } = verified;
    if (entry.case === undefined) return;
    if (entry.type === "case.decided") this.open(entry.case, verified);
    const row = this.rows.get(entry.case);
    if (!row) return;
    row.erased.push(...erased.map((name) => `${name} (entry ${entry.seq})`));
    follow(row, verified);
  }

  markVoid({ case: id, seq, why }: { case: string; seq: number; why: string }): void {
    const act = this.rows.get(id)?.acts.find((one) => one.seq === seq);
    if (act) act.void = why;
  }

  private open(id: string, { entry, blobs, erased }: Verified): void {
    // The header of a case outside the selection comes without its blobs.
    if (blobs.decision === undefined && !erased.includes(blobWith(entry, "decision"))) return;
    if (++this.total > this.limit) return;
    const { seq, time, role = "", tool = "", status = "" } = entry;
    this.rows.set(id, {
      id,
      seq,
      time,
      role,
      tool,
      status: statusSchema.catch("denied").parse(status),
      whose: whoseIn(blobs.evidence, entry.run),
      decided: status,
      says: decision.safeParse(blobs.decision).data?.says ?? null,
      effects: effectLines(blobs.decision),
      enforced: entry.enforced !== false,
      rules: list(entry.rules),
      constitution: words(entry.constitution) ?? "",
      court: entry.court === true ? "Not heard" : null,
      acts: [],
      waivers: [],
      capability: isRedemption(entry) ? "redeemed" : null,
      wasCleared: false,
      closed: null,
      files: [],
      notes: [],
      noteCount: 0,
      erased: [],
    });
  }
}

const evidence = z.object({ reads: z.array(z.looseObject({ scope: z.string() })) });
const recordedRun = z.object({ agent: text, cwd: z.string().nullable() });

/** From the run's record, which is among what the judge read. */
function whoseIn(blob: unknown, id: string | undefined): CaseRow["whose"] {
  const read = evidence.safeParse(blob).data?.reads.findLast(({ scope, key }) => scope === runs.scope && key === id);
  const run = recordedRun.safeParse(read?.value).data;
  return run && { agent: run.agent, project: words(projectOf(run.cwd)) };
}

const judged = decisionSchema.pick({ effects: true, findings: true });

function effectLines(blob: unknown): string[] {
  const effects = shownEffects(judged.safeParse(blob).data ?? { findings: [] });
  const lines = effects
    .slice(0, MAX_EFFECTS)
    .map((effect) => clip(`${effect.heldBy.length > 0 ? "Held: " : ""}${effectLine(effect)}`, MAX_TEXT));
  const more = effects.length - lines.length;
  return more > 0 ? [...lines, `${count(more, "more effect")} in the bundle`] : lines;
}

function follow(row: CaseRow, verified: Verified): void {
  const { entry, blobs } = verified;
  const { type, time, by = "" } = entry;
  const statement = blobs.signed === undefined ? undefined : signed.safeParse(blobs.signed).data?.statement;
  if (type.startsWith("capability."))
    row.capability = capabilityStateSchema.catch("unknown").parse(type.slice("capability.".length));
  if (type === "case.closed" || type === "capability.revoked")
    row.closed = { reason: words(blobs.reason) ?? ERASED, by: entry.by ?? null };
  if (type === "case.cleared") Object.assign(row, { waivers: list(entry.waivers), wasCleared: true });
  if (type === "case.cleared" || type === "case.closed" || type === "hearing.closed") {
    row.status = statusSchema.catch(row.status).parse(entry.status);
  }
  if (type === "hearing.closed" && (entry.binding === true || row.court === null)) row.court = resultOf(verified);
  if (type === "case.signed")
    row.acts.push({ by, time, seq: entry.seq, act: String(entry.act), text: statement?.reason ?? null });
  const ofFiles = filesText(verified);
  if (ofFiles && row.files.length < MAX_FILE_LINES) row.files.push({ text: ofFiles, time, by: entry.by });
  if (type === "case.noted" && ++row.noteCount <= MAX_NOTES)
    row.notes.push({ by, time, text: statement?.text ?? null });
}

function filesText({ entry }: Verified): string | undefined {
  if (entry.type === "loss.dismissed") return "Its losses were dismissed";
  const changed = entry.changed === undefined ? undefined : changeCountsSchema.safeParse(entry.changed).data;
  if (!changed) return undefined;
  const files = count(changed.count, "file");
  if (entry.cause === "undo") return `Undone: ${files} put back`;
  if (entry.cause === "redo") return `Redone: ${files} changed again`;
  const parts = [
    `${files} changed${entry.cause === "late" ? " later" : ""}`,
    changed.losses > 0 && `unsaved work lost in ${changed.losses}`,
    changed.irreversible > 0 && `no copy kept of ${changed.irreversible}`,
  ];
  return parts.filter(Boolean).join("; ");
}

function resultOf({ entry, blobs }: Verified): string {
  if (entry.sound !== true) return "The hearing failed its audit";
  const result = entry.binding !== true ? "Second opinion" : entry.status === "denied" ? "Vetoed" : "No veto";
  const hearing = hearingSchema.safeParse(blobs.hearing).data;
  if (!hearing) return result;
  const seats = hearing.panel.some(({ kind }) => kind === "model") ? "models sat" : "rule-based seats";
  return `${result}; objections upheld: ${upheldIn(hearing).length} of ${hearing.objections.length}; ${seats}`;
}
