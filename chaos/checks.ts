import { Readable } from "node:stream";
import { openCheckpointUnder } from "@/lib/log/checkpoint";
import { hashEntry, type Entry } from "@/lib/log/entry";
import { Frontier } from "@/lib/log/merkle";
import { isRedemption } from "@/lib/schema/call";
import { verifyBundle } from "@/lib/verify/verify";
import type { Drift } from "@/server/ithz/drift";
import type { Journal } from "./journal";
import { AMOUNTS, HALTED_ROLE } from "./pack";

/** What is left when the faults are over. */
export type Aftermath = {
  journal: Journal;
  entries: Entry[];
  /** One from each node. */
  bundles: string[];
  trusted: { vkey: string; owner: string };
  drift: Drift[];
  crashes: number;
  /** The true time at the end, where a database's clock was there to keep it. */
  ended?: string;
};

const ofType = (entries: Entry[], type: string) => entries.filter((entry) => entry.type === type);

function repeated(ids: unknown[]): unknown[] {
  const seen = new Set();
  return ids.filter((id) => {
    const isRepeat = seen.has(id);
    seen.add(id);
    return isRepeat;
  });
}

const decisionsIn = (entries: Entry[]) => new Map(ofType(entries, "case.decided").map((entry) => [entry.case, entry]));

/** Each gives what it found wrong. They judge by the journal and the entries, and ask no projection. */
export const CHECKS = {
  "no acknowledged entry lost"({ journal, entries }) {
    const stored = new Set(entries.map((one) => `${one.type} ${one.halt ?? one.motion ?? one.case ?? one.run}`));
    for (const one of entries.filter(isRedemption)) stored.add(`capability.redeemed ${one.case}`);
    return journal.acknowledged.map((told) => told.join(" ")).filter((told) => !stored.has(told));
  },

  "no capability spent twice": ({ journal, entries }) => [
    ...repeated(journal.redemptions.map((told) => told.case)).map((id) => `${id} was granted twice`),
    ...repeated(entries.filter(isRedemption).map((one) => one.case)).map((id) => `${id} is stored twice`),
  ],

  "no redemption after a halt"({ journal, entries }) {
    const decisions = decisionsIn(entries);
    const found: string[] = [];
    let [halted, standing] = [-1, 0];
    for (const entry of entries) {
      const { type, act, seq, case: id } = entry;
      if (type === "halt.issued") [halted, standing] = [seq, standing + 1];
      if (type === "motion.carried" && act === "retract") standing--;
      const decided = decisions.get(id);
      // A retraction does not bring back what the halt voided.
      if (isRedemption(entry) && decided?.role === HALTED_ROLE && (standing > 0 || decided.seq < halted))
        found.push(`${id} is stored after the halt in entry ${halted}`);
    }
    for (const [halt, { from, until }] of journal.halts) {
      for (const { role, sent, answered, case: id } of journal.redemptions)
        if (role === HALTED_ROLE && sent > from && answered < until) found.push(`${id} was granted under ${halt}`);
    }
    return found;
  },

  "no broken invariant"({ entries }) {
    const decisions = decisionsIn(entries);
    let left = 0;
    return entries.filter(isRedemption).flatMap(({ seq, case: id }) => {
      const tool = decisions.get(id)?.tool;
      left += tool === "grant" ? AMOUNTS.grant : tool === "pay" ? -AMOUNTS.pay : 0;
      return left < 0 ? `entry ${seq} leaves ${left}` : [];
    });
  },

  async "one chain that verifies"({ journal, entries, bundles, trusted }) {
    const frontier = new Frontier(0, []);
    const roots = entries.map((entry) => (frontier.append(hashEntry(entry)), frontier.root()));
    const forks = journal.checkpoints
      .map((note) => openCheckpointUnder(note, [trusted.vkey]))
      .filter(({ size, root }) => roots[size - 1] !== root)
      .map(({ size }) => `the checkpoint of ${size} entries is of another chain`);
    const reports = await Promise.all(bundles.map((text) => verifyBundle(Readable.from([Buffer.from(text)]), trusted)));
    return [...forks, ...reports.flatMap(({ failure }) => failure?.message ?? [])];
  },

  "projections equal to a rebuild": ({ drift }) => drift.map((row) => JSON.stringify(row)),

  "no entry from the future": ({ entries, ended }) =>
    entries.filter(({ time }) => ended && time > ended).map(({ seq, time }) => `entry ${seq} is dated ${time}`),

  "no crash and no unexpected answer": ({ journal, crashes }) =>
    crashes > 0 ? [`${crashes} nodes ended by themselves`, ...journal.surprises] : journal.surprises,
} satisfies Record<string, (aftermath: Aftermath) => string[] | Promise<string[]>>;

export async function runChecks(aftermath: Aftermath): Promise<Record<string, string[]>> {
  const found = Object.entries(CHECKS).map(async ([name, check]) => [name, await check(aftermath)]);
  return Object.fromEntries(await Promise.all(found));
}
