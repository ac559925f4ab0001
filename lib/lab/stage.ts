import { isShownArgument } from "@/lib/analysis/origin/targets";
import { flagsIn } from "@/lib/analysis/scan/flag";
import { Redactor } from "@/lib/analysis/scan/redactor";
import type { Tag } from "@/lib/analysis/scan/secrets/traces";
import { Refusal } from "@/lib/base/errors";
import { sha256 } from "@/lib/base/hash";
import type { Json } from "@/lib/base/json";
import { textOfResult } from "@/lib/base/leaves";
import { resolvePath } from "@/lib/base/path";
import type { Overlay, StateReader } from "@/lib/base/state";
import { suggest } from "@/lib/base/suggest";
import { MemoryAppender } from "@/lib/fold/appender";
import { projectTraces } from "@/lib/fold/runs";
import { decide } from "@/lib/gate/decide";
import {
  recordCase,
  recordInstruction,
  recordIssue,
  recordObservation,
  recordOpening,
  recordReceipt,
  spend,
  type Judged,
} from "@/lib/gate/steps";
import { weigh } from "@/lib/judge/weigh";
import { constitutionInForce, type Constitution, type Role } from "@/lib/policy/constitution";
import type { Action, Facts } from "@/lib/schema/action";
import type { WorldChange } from "@/lib/schema/change";
import type { Finding } from "@/lib/schema/decision";
import type { Flag } from "@/lib/schema/origin";
import { cases } from "@/lib/schema/records/cases";
import { metSecrets } from "@/lib/schema/records/memory";
import { runs } from "@/lib/schema/records/runs";

export type StagedCase = Judged & { id: string };

const AGENT = "replay";

/**
 * The gate without its ledger, people or clock: the server's own steps, over a state in memory.
 * Where the server records an entry's number, a stage records the `seq` that it is given: the step's index.
 */
export class Stage {
  readonly state: Overlay;
  readonly constitution: Constitution;
  private readonly tx: MemoryAppender;
  private cases = 0;
  private tag = numbering();

  /** `base` is never written to. Findings of the rules in `without` are dropped. `onRead` hears each text, redacted. */
  constructor(
    base: StateReader,
    private readonly without: readonly string[] = [],
    private readonly onRead?: (seq: number, text: string) => void,
  ) {
    this.tx = new MemoryAppender(base);
    this.state = this.tx.state;
    this.constitution = constitutionInForce(base);
  }

  /** A stage that starts from this one's state, and whose own steps are forgotten with it. */
  aside(): Stage {
    const stage = new Stage(this.state, this.without);
    stage.tag = this.tag;
    return stage;
  }

  open(run: string, roleName: string, cwd?: string): void {
    const key = { agent: AGENT, role: this.role(roleName).name };
    const opening = { instruction: "", cwd: cwd === undefined ? null : resolvePath(cwd, null), roots: [] };
    this.tx.append({ ...key, type: "agent.lent", by: "", hash: "", blobs: { workspace: "" } });
    recordOpening(this.tx, { ...key, run, via: "api", blobs: { opening } });
  }

  instruct(run: string, seq: number, text: string): void {
    this.tx.seq = seq;
    const redactor = this.redactorOf(run);
    const said = redactor.instruction(text);
    this.onRead?.(seq, said);
    recordInstruction(this.tx, runs.require(this.tx, run), said, [], redactor.met);
  }

  observe(run: string, seq: number, read: string, source: string): void {
    const redactor = this.redactorOf(run);
    const text = redactor.content(read, source);
    this.onRead?.(seq, text);
    this.tx.seq = seq;
    recordObservation(
      this.tx,
      runs.require(this.tx, run),
      { text, source, traces: redactor.met },
      this.scan(text, source),
    );
  }

  /** A halt that the action brings about stands from here on. Nothing else of the action takes effect. */
  judge(
    run: string,
    now: string,
    sent: Action,
    { facts = {}, also = [] }: { facts?: Facts; also?: Finding[] } = {},
  ): StagedCase {
    const role = this.role(runs.require(this.tx, run).role);
    const redactor = this.redactorOf(run);
    const proposal = redactor.proposal(
      { action: sent, facts },
      isShownArgument(this.constitution.bind(role, sent.tool).tool),
    );
    const { decision, evidence } = decide(this.constitution, this.state, {
      ...proposal,
      run,
      now,
      releases: facts.releases,
    });
    const kept = [...decision.findings, ...also].filter(({ rule }) => !this.without.includes(rule));
    const weighed = weigh(kept, role.mode);
    const court = weighed.status === "held" ? decision.court : null;
    const staged = { id: `case_${++this.cases}`, decision: { ...decision, ...weighed, court }, evidence };
    this.tx.now = now;
    recordCase(this.tx, { id: staged.id, traces: redactor.met }, staged);
    return staged;
  }

  /** Lets a case's action happen, whatever its status. One that failed changes nothing, though a tool may echo it. */
  perform({ id, decision, evidence }: StagedCase, failed = false): void {
    const issued = recordIssue(this.tx, cases.require(this.tx, id));
    spend(this.tx, issued, failed ? { world: [], files: [] } : decision.diff, evidence.action.args);
  }

  /** Returns what the world learned. */
  receive({ id, evidence }: StagedCase, seq: number, given: Json, failed = false): WorldChange[] {
    const redactor = this.redactorOf(evidence.run);
    const [result] = redactor.outcome(given, [], evidence, runs.require(this.tx, evidence.run).cwd);
    const text = textOfResult(result);
    const found = this.scan(text, evidence.action.tool);
    this.onRead?.(seq, text);
    this.tx.seq = seq;
    return recordReceipt(this.tx, id, evidence, { ok: !failed, result, found, traces: redactor.met });
  }

  /** For secrets that were masked before the run was recorded, and so are known only by their markers. */
  meet(run: string, secrets: readonly { tag: string; sure: boolean }[]): void {
    projectTraces(
      this.state,
      run,
      secrets.map(({ tag, sure }) => ({ tag, sketch: 0, ...(sure && { sure }) })),
    );
  }

  /** For text that the gate does not take in, and that may repeat a secret which the run has met. */
  redact(run: string, text: string): string {
    return this.redactorOf(run).content(text, "");
  }

  private redactorOf(run: string): Redactor {
    return new Redactor(this.tag, metSecrets.get(this.tx, run));
  }

  private scan(text: string, source: string): Flag[] {
    return this.without.includes("S-5") ? [] : flagsIn(text, source);
  }

  private role(name: string): Role {
    const { roles } = this.constitution;
    const role = roles.get(name);
    if (!role) throw new Refusal("bad_request", `There is no role "${name}". ${suggest(name, roles.keys())}`);
    return role;
  }
}

/** With no key to hash under, a text's tag comes from its place among those met. Its own hash would confirm a guess. */
function numbering(): Tag {
  const tags = new Map<string, string>();
  return (text) => {
    const id = sha256(text);
    const tag = tags.get(id) ?? sha256(String(tags.size));
    tags.set(id, tag);
    return tag;
  };
}
