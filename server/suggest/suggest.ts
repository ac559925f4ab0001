import { setImmediate } from "node:timers/promises";
import type { Someone } from "@/lib/authority/routing";
import { seesCase } from "@/lib/authority/sight";
import { termsOfWaiver } from "@/lib/authority/waiver";
import { describeWaived } from "@/lib/authority/waiver-wording";
import { Refusal } from "@/lib/base/errors";
import type { StateReader } from "@/lib/base/state";
import { clip } from "@/lib/base/text";
import type { RouteAnswer } from "@/lib/client/routes/table";
import type { SuggestionView } from "@/lib/client/views/overview";
import { constitutionInForce } from "@/lib/policy/constitution";
import { PackError } from "@/lib/policy/pack-file";
import type { CaseRecord } from "@/lib/schema/records/cases";
import { liveWaivers, packSources, permits, waivers } from "@/lib/schema/records/governance";
import type { Context } from "../context";
import { readCaseBlob, unlessErased } from "../ithz/blobs";
import { heldOperationsOf } from "../ithz/case-row";
import { searchCases } from "../ithz/case-search";
import { casesSeenBy } from "../ithz/case-sight";
import { listRefused } from "../ithz/figures";
import { exceptionFor } from "./exception";
import { habitsIn, whyAlwaysAsk, type Habit } from "./habits";
import { judgeAgain, type JudgedCall } from "./past";
import { passesToday, resembles, tryChange, type Bench } from "./trial";

const MAX_QUESTIONS = 200;
const MAX_REFUSALS = 1000;
/** How many habits are back-tested, and how many of those that are withheld are named. */
const MAX_HABITS = 5;

type InForce = Pick<Bench, "present" | "waivers"> & { sources: Map<string, string> };

function inForceAt(state: StateReader, now: string): InForce {
  const constitution = constitutionInForce(state);
  const permitted = [...constitution.roles.keys()].map(
    (role) => [role, (permits.get(state, role) ?? []).filter(({ expiresAt }) => expiresAt > now)] as const,
  );
  const ids = liveWaivers.all(state).flatMap((live) => live.map(({ id }) => id));
  return {
    present: { constitution, permits: new Map(permitted) },
    waivers: waivers
      .requireAll(state, ids)
      .filter(
        ({ kind, used, uses, revoked, expiresAt }) => kind === "signed" && used < uses && !revoked && expiresAt > now,
      )
      .map((waiver) => termsOfWaiver(state, waiver)),
    sources: new Map([...constitution.packs].map(([name, { hash }]) => [name, packSources.require(state, hash)])),
  };
}

/** Leaves out the cases whose evidence is erased. */
async function judgeAll({ database }: Context, bench: Bench, records: CaseRecord[]): Promise<JudgedCall[]> {
  const judged: JudgedCall[] = [];
  for (const record of records) {
    await bench.giveWay();
    const evidence = (await readCaseBlob(database, record, "evidence").catch(unlessErased))?.value;
    if (evidence) judged.push(judgeAgain(bench.present, { record, evidence, action: evidence.action }));
  }
  return judged;
}

const saysOf = ({ scope }: Habit): string => clip(scope.effects.map((one) => describeWaived(one)).join(" and "), 400);

/**
 * The changes that would end questions about one operation. None covers what was ever refused, or lets a risky call
 * through. It records nothing.
 */
export async function suggestFor(
  context: Context,
  reader: Someone,
  held: string,
  signal: AbortSignal,
): Promise<RouteAnswer<"listSuggestions">> {
  const { store, database, closing, risky } = context;
  const { sources, ...inForce } = await store.read((state) => inForceAt(state, context.now()));
  const giveWay = async (): Promise<void> => {
    if (signal.aborted || closing.aborted) throw new Refusal("unavailable", "The back-test was stopped.");
    await setImmediate();
  };
  const bench: Bench = { ...inForce, risky, giveWay };

  const seen = await store.read((state) => casesSeenBy(state, reader));
  const search = { held, figure: "questions" as const, seen, waivers: [] };
  const judged = await judgeAll(
    context,
    bench,
    (await searchCases(database, search, { limit: MAX_QUESTIONS })).records,
  );
  const isQuiet = (call: JudgedCall): boolean => passesToday(bench, call);
  const asked = judged.filter((call) => call.decision.status === "held" && !isQuiet(call));
  const habits = habitsIn(asked.filter(({ record }) => record.answer?.as === "approved"));
  const answer: RouteAnswer<"listSuggestions"> = {
    judged: judged.length,
    quiet: judged.filter(isQuiet).length,
    suggestions: [],
    withheld: [],
  };
  if (habits.length === 0) return answer;

  // A case with no effects on record goes by its tool.
  const operations = habits.flatMap(({ sample: { record, held } }) => [
    record.tool,
    ...heldOperationsOf({ tool: record.tool, holding: held }),
  ]);
  const records = await listRefused(database, [...new Set([held, ...operations])], MAX_REFUSALS + 1);
  const refusals = records.length > MAX_REFUSALS ? undefined : await judgeAll(context, bench, records);
  // Every refusal is heeded, and only those that the reader sees are counted.
  const legible = new Set(refusals?.map(({ record }) => record.id));
  const shown = await store.read((state) => records.filter((record) => seesCase(state, reader, record)));
  const tried = shown.filter(({ id }) => legible.has(id)).length;
  const refused = { tried, erased: shown.length - tried };

  function whyNot(habit: Habit): string | undefined {
    if (!refusals) return "This operation was refused too often to check every refusal.";
    if (refusals.some((call) => resembles(habit, call))) return "Such a call was once rejected, revoked or undone.";
    return whyAlwaysAsk(habit);
  }
  function withhold(habit: Habit, because: string): void {
    if (answer.withheld.length < MAX_HABITS)
      answer.withheld.push({ says: saysOf(habit), approved: habit.calls.length, because });
  }
  async function test(habit: Habit, change: SuggestionView["change"]): Promise<string | undefined> {
    const trial = await tryChange(bench, habit, change, asked);
    const leak = [...trial.neighbours, ...trial.risky].find(({ outcome }) => outcome === "let-through");
    if (leak) return `It would let a risky call through: “${leak.says}”. ${leak.why}.`;
    if (trial.spares === 0) return "No change that is narrow enough would have spared a question.";
    answer.suggestions.push({ change, ...trial, refused });
    return undefined;
  }

  let tested = 0;
  for (const habit of habits) {
    const why = whyNot(habit);
    if (why === undefined && tested++ >= MAX_HABITS) continue;
    const because = why ?? (await test(habit, { type: "waiver", scope: habit.scope }));
    if (because !== undefined) {
      withhold(habit, because);
      continue;
    }
    const exception = exceptionFor(habit, bench.present.constitution, sources);
    // An argument may hold what no rule can, such as too long a text. The waiver then stands alone.
    if (exception) await test(habit, exception).catch(unlessBadPack);
  }
  return answer;
}

function unlessBadPack(error: unknown): void {
  if (!(error instanceof PackError)) throw error;
}
