import type { Risk } from "@/lib/schema/action";
import type { HaltScope } from "@/lib/schema/halt";
import { clip, visible } from "@/lib/base/text";
import type { Entry } from "@/lib/log/entry";
import { cases } from "@/lib/schema/records/cases";
import { halts } from "@/lib/schema/records/governance";
import { personRef } from "@/lib/schema/records/people";
import type { StateReader } from "@/lib/base/state";
import { nameOfHalt } from "../core/halt-name";

type Held = {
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
  /** Only for a case that went to court. It cannot be approved while its hearing has `failed`. */
  court?: { state: "heard" | "failed"; upheld: number };
};
type Halted = {
  id: string;
  scope: HaltScope;
  title: string;
  stops: string;
  reason: string;
  by: string | null;
  case: string | null;
};

type Anchored = { size: number; root: string; note: string; since: number; proof: string[] };

type Of<Type extends string, Data> = { type: Type; timestamp: string; data: Data & { url: string } };

/** The body of a webhook. The outbox reads nothing of it but the timestamp. */
export type Message =
  Of<"case.held", Held> | Of<"halt.issued", Halted> | Of<"checkpoint", Anchored> | Of<"test", { by: string }>;

/** Escaped for Slack, where a character can become five, this still fits a text object's 3,000. */
const TEXT_LENGTH = 500;

/** Receivers show this text as it comes, so it is one line with nothing hidden in it. */
function shown(text: string): string {
  return clip(visible(text.slice(0, TEXT_LENGTH + 1)).replaceAll("\n", "↵"), TEXT_LENGTH);
}

/** Of a case's failed hearings, people are told of the first. */
export function isNews(state: StateReader, { seq, sound, case: id }: Entry): boolean {
  return sound !== false || cases.require(state, String(id)).court?.firstSpoke === seq;
}

/** For an entry that opened a hold or issued a halt. */
export function messageAbout(state: StateReader, entry: Entry, publicUrl: string): Message {
  const timestamp = entry.time;
  if (entry.type === "halt.issued") {
    const halt = halts.require(state, String(entry.halt));
    const { id, scope, reason, by, case: cause } = halt;
    const { title, stops } = nameOfHalt(state, halt);
    const name = by === null ? null : shown(personRef(state, by).name);
    const data = { id, scope, title: shown(title), stops: shown(stops), reason: shown(reason), by: name, case: cause };
    return { type: "halt.issued", timestamp, data: { ...data, url: `${publicUrl}/halts/${id}` } };
  }
  const { id, run, role, tool, risk, says, because, rules, approvals, due, demo, court } = cases.require(
    state,
    String(entry.case),
  );
  const texts = { role: shown(role), tool: shown(tool), says: shown(says), because: because && shown(because) };
  const heard: Pick<Held, "court"> = court?.hearing
    ? { court: { state: entry.sound === true ? "heard" : "failed", upheld: court.hearing.upheld } }
    : {};
  const data = { id, run, ...texts, risk, rules, approvals, expiresAt: due, demo, ...heard };
  return { type: "case.held", timestamp, data: { ...data, url: `${publicUrl}/cases/${id}` } };
}

export function testMessage(by: string, publicUrl: string, timestamp: string): Message {
  return { type: "test", timestamp, data: { by: shown(by), url: `${publicUrl}/settings?tab=notifications` } };
}

/** Nobody is interrupted for what has been settled. */
export function stillMatters(state: StateReader, message: Message, now: string): boolean {
  switch (message.type) {
    case "case.held": {
      const record = cases.get(state, message.data.id);
      if (message.data.court?.state === "failed" && record?.court?.hearing?.sound) return false;
      return record?.status === "held" && record.due !== null && record.due > now;
    }
    case "halt.issued":
      return halts.get(state, message.data.id)?.retracted === null;
    case "checkpoint":
    case "test":
      return true;
  }
}
