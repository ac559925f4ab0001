import type { Risk } from "@/lib/schema/action";
import type { HaltScope } from "@/lib/schema/halt";
import { clip, visible } from "@/lib/base/text";
import type { Entry } from "@/lib/log/entry";
import { cases } from "@/lib/schema/records/cases";
import { halts, type HaltRecord } from "@/lib/schema/records/governance";
import { personRef } from "@/lib/schema/records/people";
import { agents, projectOf, runs } from "@/lib/schema/records/runs";
import { escalatedTo } from "@/lib/schema/routing";
import type { StateReader } from "@/lib/base/state";
import { courseOf, stateNameIn } from "@/lib/schema/case-state";
import { nameOfHalt } from "../core/halt-name";

/** All are null for a halt that is about no one agent. */
export type Whose = { owner: { id: string; name: string } | null; agentLabel: string | null; project: string | null };

// What is optional below but `court` is missing only from a message that 0.1.0 left in the outbox.
type Held = Partial<Whose> & {
  id: string;
  run: string;
  role: string;
  tool: string;
  risk: Risk;
  says: string;
  because: string | null;
  rules: string[];
  approvals: number;
  expiresAt: string | null;
  demo: boolean;
  escalatedTo?: string[];
  /** Only for a case that went to court. It cannot be approved while its hearing has `failed`. */
  court?: { state: "heard" | "failed"; upheld: number };
};
type Halted = Partial<Whose> & {
  id: string;
  scope: HaltScope;
  title?: string;
  stops: string;
  reason: string;
  by: string | null;
  case: string | null;
};

type Anchored = { size: number; root: string; note: string; since: number; proof: string[] };

type Of<Type extends string, Data> = { type: Type; timestamp: string; data: Data & { url: string } };

export type CaseMessage = Of<"case.held" | "case.reminded" | "case.escalated" | "case.expired", Held>;

/** The body of a webhook. The outbox reads nothing of it but the timestamp. */
export type Message = CaseMessage | Of<"halt.issued", Halted> | Of<"checkpoint", Anchored> | Of<"test", { by: string }>;

export const isAboutCase = (message: Message): message is CaseMessage => message.type.startsWith("case.");

/** Escaped for Slack, where a character can become five, this still fits a text object's 3,000. */
const TEXT_LENGTH = 500;
/** An owner, a label and a project share one text. */
const NAME_LENGTH = 80;

/** Receivers show this text as it comes, so it is one line with nothing hidden in it. */
function shown(text: string, length = TEXT_LENGTH): string {
  return clip(visible(text.slice(0, length + 1)).replaceAll("\n", "↵"), length);
}

export function isNews(state: StateReader, { type, seq, time, sound, case: id }: Entry): boolean {
  if (type === "halt.issued") return true;
  const record = cases.require(state, String(id));
  // An approval that the agent did not collect expires too, and no longer waited for anyone.
  if (type === "case.closed") return stateNameIn(record) === "expired" && !courseOf(record).wasCleared;
  // A correction that starts out escalated is told of once.
  if (type === "case.escalated" && time === record.time) return false;
  // Until it has been heard, nobody can sign it.
  if (type in TYPES) return !record.court || record.court.hearing?.sound === true;
  // Of a case's failed hearings, people are told of the first.
  return sound !== false || record.court?.firstSpoke === seq;
}

type InProject = { agent: string; cwd: string | null };

/** The agent that a halt stops, or whose call caused it. */
export function haltedAgent(state: StateReader, { scope, steering, case: id }: HaltRecord): InProject | undefined {
  const cause = steering?.run ?? (id === null ? undefined : cases.require(state, id).run);
  const run = scope.kind === "run" ? scope.name : cause;
  if (run !== undefined) return runs.require(state, run);
  return scope.kind === "agent" ? { agent: scope.name, cwd: null } : undefined;
}

function whoseIs(state: StateReader, run: InProject | undefined): Whose {
  if (!run) return { owner: null, agentLabel: null, project: null };
  const { owner: id, label } = agents.require(state, run.agent);
  const project = projectOf(run.cwd);
  const owner = { id, name: shown(personRef(state, id).name, NAME_LENGTH) };
  return { owner, agentLabel: shown(label, NAME_LENGTH), project: project && shown(project, NAME_LENGTH) };
}

const TYPES: Record<string, CaseMessage["type"]> = {
  "case.reminded": "case.reminded",
  "case.escalated": "case.escalated",
  "case.closed": "case.expired",
};

/** For an entry that `listInterruptions` gives. */
export function messageAbout(state: StateReader, entry: Entry, publicUrl: string): Message {
  const timestamp = entry.time;
  if (entry.type === "halt.issued") {
    const halt = halts.require(state, String(entry.halt));
    const { id, scope, reason, by, case: cause } = halt;
    const { title, stops } = nameOfHalt(state, halt);
    const name = by === null ? null : shown(personRef(state, by).name);
    const data = { id, scope, title: shown(title), stops: shown(stops), reason: shown(reason), by: name, case: cause };
    return {
      type: "halt.issued",
      timestamp,
      data: { ...data, ...whoseIs(state, haltedAgent(state, halt)), url: `${publicUrl}/halts/${id}` },
    };
  }
  const { id, run, role, tool, risk, says, because, rules, approvals, due, demo, court, routes, escalated } =
    cases.require(state, String(entry.case));
  const texts = { role: shown(role), tool: shown(tool), says: shown(says), because: because && shown(because) };
  const heard: Pick<Held, "court"> = court?.hearing
    ? {
        court: {
          state: (entry.sound ?? court.hearing.sound) === true ? "heard" : "failed",
          upheld: court.hearing.upheld,
        },
      }
    : {};
  const data = { id, run, ...texts, risk, rules, approvals, expiresAt: due, demo, ...heard };
  const whose = { ...whoseIs(state, runs.require(state, run)), escalatedTo: escalatedTo(routes, escalated) };
  return {
    type: TYPES[entry.type] ?? "case.held",
    timestamp,
    data: { ...data, ...whose, url: `${publicUrl}/cases/${id}` },
  };
}

export function testMessage(by: string, publicUrl: string, timestamp: string): Message {
  return { type: "test", timestamp, data: { by: shown(by), url: `${publicUrl}/settings?tab=notifications` } };
}

/** Nobody is interrupted for what has been settled. */
export function stillMatters(state: StateReader, message: Message, now: string): boolean {
  switch (message.type) {
    case "case.held":
    case "case.reminded":
    case "case.escalated": {
      const record = cases.get(state, message.data.id);
      if (message.data.court?.state === "failed" && record?.court?.hearing?.sound) return false;
      return record?.status === "held" && record.due !== null && record.due > now;
    }
    case "halt.issued":
      return halts.get(state, message.data.id)?.retracted === null;
    case "case.expired":
    case "checkpoint":
    case "test":
      return true;
  }
}
