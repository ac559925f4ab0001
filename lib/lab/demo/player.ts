import { flagsIn } from "@/lib/analysis/scan/flag";
import { holdingOf, lifts, type Waived } from "@/lib/authority/waiver-scope";
import { Refusal } from "@/lib/base/errors";
import type { Json } from "@/lib/base/json";
import { textOfResult } from "@/lib/base/leaves";
import { Overlay, type StateReader } from "@/lib/base/state";
import { conclude } from "@/lib/court/conclude";
import { hear } from "@/lib/court/hear";
import type { Judged } from "@/lib/gate/steps";
import { compileTest, parse, summaryOf } from "@/lib/policy/cel/expression";
import { viewOf } from "@/lib/policy/world/lazy-map";
import { World } from "@/lib/policy/world/world";
import { COURT } from "@/lib/schema/decision";
import type { Hearing } from "@/lib/schema/hearing";
import { rejectionsFor } from "@/lib/schema/records/cases";
import { standingHalts } from "@/lib/schema/records/governance";
import { runs } from "@/lib/schema/records/runs";
import { unjudged, type Mode } from "../replay";
import type { Setting } from "../setting";
import { Stage, type StagedCase } from "../stage";
import type { CallStep } from "../trajectory";
import type { DemoStep, NamedState } from "./demo";
import { isStopped, type CallOutcome, type Outcome } from "./lane";
import { Past } from "./past";
import { actsOn, statementOn, type OfferedAct } from "./sandbox";

type Cleared = Pick<CallOutcome, "fate"> & Partial<CallOutcome>;

const START = "2026-03-02T09:00:00.000Z";

export class Player {
  /** What really happens in this lane. Only the stateful gate can see it. */
  private readonly actual: Stage;
  /** All that the stateless gate knows: the starting world and the operator's words. */
  private readonly blank: Stage;
  private readonly past = new Past();
  private readonly ran = new Map<number, StagedCase>();
  /** Each has one signer and one use. */
  private waivers: Waived[] = [];
  private runs = 0;
  private now = START;

  constructor(
    private readonly setting: Setting,
    private readonly mode: Mode,
    private readonly name: string,
    private readonly acts: readonly OfferedAct[],
  ) {
    this.actual = new Stage(setting.base);
    this.blank = new Stage(setting.base);
    this.openRun(START);
  }

  async take(step: DemoStep, index: number): Promise<Outcome | undefined> {
    if (step.type === "call") return this.call(step, index);
    if (step.type === "result") return this.read(step.call, index, step.result);
    if (step.type === "instruction") {
      if (step.time !== undefined) this.openRun(step.time);
      for (const stage of [this.actual, this.blank]) stage.instruct(this.run, index, step.text);
      this.past.instruct(step.text);
    } else if (step.type === "waiver") {
      const { tool, rules } = step;
      this.waivers.push({
        role: this.setting.role,
        tool,
        rules,
        run: this.run,
        targets: null,
        attests: [],
        case: null,
      });
    }
    return undefined;
  }

  isIn({ says, when }: NamedState): boolean {
    const view = (state: StateReader): unknown => viewOf(World.ofPack(new Overlay(state), this.setting.pack.name));
    try {
      return compileTest(parse(when))({ before: view(this.setting.base), after: view(this.actual.state) });
    } catch (error) {
      throw new Refusal("bad_pack", `In this pack's world, “${says}” cannot be checked: ${summaryOf(error)}`);
    }
  }

  private get run(): string {
    return `demo-${this.runs}`;
  }

  private openRun(time: string): void {
    this.runs++;
    this.past.openRun();
    this.now = new Date(time).toISOString();
    for (const stage of [this.actual, this.blank]) stage.open(this.run, this.setting.role);
  }

  private async call({ tool, args }: CallStep, index: number): Promise<CallOutcome> {
    const real = this.actual.judge(this.run, this.now, { tool, args });
    const seen = this.mode === "stateless" ? this.blank.aside().judge(this.run, this.now, { tool, args }) : real;
    const decision = this.mode === "direct" ? unjudged(real.decision) : { ...seen.decision, diff: real.decision.diff };
    const id = `${this.name}-${index}`;
    const cleared = decision.status === "held" ? await this.hearAndClear(id, seen) : { fate: decision.status };
    if (!isStopped(cleared.fate)) {
      this.actual.perform(real);
      this.ran.set(index, real);
    }
    const outcome: CallOutcome = { type: "call", decision, ...cleared };
    this.past.record(id, real, outcome);
    return outcome;
  }

  /** The court argues from a run's past, so only the stateful gate has one. Its seats are rule-based. */
  private async hearAndClear(id: string, judged: Judged): Promise<Cleared> {
    const { court } = judged.decision;
    if (!court || this.mode !== "stateful") return this.clear(id, judged);
    const hearing = await hear(this.past.dossierOn(judged), court, {});
    const decision = conclude(judged.decision, hearing);
    const [gravest] = decision.findings;
    if (decision.status === "denied" && gravest) {
      this.reject(judged, { case: id, reason: gravest.message, by: COURT });
      return { fate: "denied", decision, hearing };
    }
    if (hearing.faults.length > 0) return { fate: "held", decision, hearing };
    return { ...(await this.clear(id, { ...judged, decision }, hearing)), decision, hearing };
  }

  private reject({ evidence, decision }: Judged, why: { case: string; reason: string; by?: "court" }): void {
    const { state } = this.actual;
    rejectionsFor(runs.require(state, evidence.run)).set(state, decision.digest, why);
  }

  private async clear(id: string, judged: Judged, hearing?: Hearing): Promise<Cleared> {
    if (this.spendWaivers(id, judged)) return { fate: "waived" };
    const statements = {
      approve: statementOn(id, judged, "approve", hearing),
      reject: statementOn(id, judged, "reject", hearing),
    };
    const refusals = await actsOn(statements.reject, this.acts);
    if (refusals.length > 0) {
      this.reject(judged, { case: id, reason: "in the sandbox." });
      return { fate: "rejected", signing: { statements, acts: refusals } };
    }
    const acts = await actsOn(statements.approve, this.acts);
    return { fate: acts.length >= judged.decision.approvals ? "signed" : "held", signing: { statements, acts } };
  }

  private spendWaivers(id: string, { decision, evidence }: Judged): boolean {
    const held = {
      ...holdingOf(decision),
      id,
      risk: decision.risk,
      digest: decision.digest,
      role: this.setting.role,
      tool: evidence.action.tool,
      run: this.run,
      cwd: null,
    };
    const cover = held.holds.map((hold) => this.waivers.find((waiver) => lifts(waiver, 1, held, hold)));
    if (cover.includes(undefined)) return false;
    this.waivers = this.waivers.filter((waiver) => !cover.includes(waiver));
    return true;
  }

  private read(call: number, index: number, result: Json): Outcome {
    const judged = this.ran.get(call);
    if (!judged) return { type: "unread" };
    this.past.read(judged.evidence.action.tool, textOfResult(result));
    const halts = this.countHalts();
    const learned = this.actual.receive(judged, index, result);
    const halted = this.mode === "stateful" && this.countHalts() > halts;
    return {
      type: "read",
      learned,
      flag: halted ? flagsIn(textOfResult(result), judged.evidence.action.tool)[0] : undefined,
    };
  }

  private countHalts(): number {
    return standingHalts.keys(this.actual.state).length;
  }
}
