import { findMarkers } from "@/lib/analysis/scan/secrets/markers";
import { isSecretFile } from "@/lib/analysis/scan/secrets/source";
import { messageOf } from "@/lib/base/errors";
import { resolvePath } from "@/lib/base/path";
import { clip } from "@/lib/base/text";
import type { Decision } from "@/lib/schema/decision";
import { PARENT_AGENT } from "../import/recording";
import { replayRun, type ReplayOptions, type Replayed } from "../replay";
import type { Setting } from "../setting";
import type { Trajectory } from "../trajectory";
import { CopiedSteps } from "./copies";
import { runsOfLog, type Log, type Problem } from "./logs";
import { riskOf, SORTS, type Risk } from "./risks";
import { secretsIn, secretsReadBy, withoutMarkers, type SecretRead } from "./secrets";

/** A step of a run of a log. All three count from 0. */
export type Sighting = { log: number; run: number; step: number; project: string; time?: string };

export type Incident = Sighting & {
  operation: string;
  says: string;
  status: Decision["status"];
  isBulk: boolean;
  /** The log says that the call failed, or was not let run. */
  failed: boolean;
};

type Tally = { times: number; projects: string[]; from?: string; to?: string };

/** Of `incidents`, the worst of each operation comes first. There may be fewer than `times`. */
export type RiskGroup = Tally & { title: string; incidents: Incident[] };

/** A file, a command's output or a prompt, with the names of its secrets and the latest step that showed them. */
export type SecretGroup = Tally & { source: string; names: string[]; at: Sighting };

export type Recap = Omit<Tally, "times"> & {
  sessions: number;
  subagents: number;
  otherFiles: number;
  calls: Record<Decision["status"], number>;
  /** The holds that are left if each is signed for the rest of its run. */
  heldOnce: number;
  /** Sessions and subagents in which no call would have been stopped. */
  quiet: number;
  risks: RiskGroup[];
  secrets: SecretGroup[];
  problems: Problem[];
  /** What the limits kept out of the lists. */
  unlisted: { secrets: number; problems: number };
};

type Watch = (progress: { share: number; recap: () => Recap }) => Promise<void> | void;

// With these, memory is that of one run and a number for each step of the others.
const MAX_INCIDENTS = 200;
const MAX_SOURCES = 1000;
const MAX_NAMES = 100;
const MAX_PROBLEMS = 200;

/**
 * What agents did, by their logs: the riskiest calls, the secrets that they read, and how often the gate would have
 * asked. A file that cannot be read costs only itself, and what one session copied from another counts once.
 * `watch` is awaited after each call, and may throw to stop.
 *
 * @example
 * const { risks, secrets, calls } = await recapLogs(prepareSetting([coding]), logs);
 */
export async function recapLogs(
  setting: Setting,
  logs: readonly Log[],
  { watch, ...options }: ReplayOptions & { watch?: Watch } = {},
): Promise<Recap> {
  const recapper = new Recapper(setting, options);
  const recap = (): Recap => recapper.recap();
  const total = logs.reduce((sum, { size }) => sum + size, 0) || 1;
  let done = 0;

  /** Judges either the log's forks or its other runs. False if it has forks left to judge. */
  async function judge(index: number, log: Log, ofForks: boolean): Promise<boolean> {
    let [runs, judged, read, isDone] = [0, 0, 0, true];
    const report = (problem: Problem): void => (ofForks ? undefined : recapper.report(problem));
    await watch?.({ share: done / total, recap });
    // A run is judged once it is read, so its steps stand for the bytes since the run before.
    for await (const run of runsOfLog(log, report, (bytes) => (read = Math.min(log.size, read + bytes)))) {
      const place = { log: index, run: runs++ };
      isDone &&= ofForks || !run.isFork;
      if (ofForks !== (run.isFork ?? false)) continue;
      for (const step of recapper.add(run, log.path, place))
        await watch?.({ share: (done + judged + ((read - judged) * step) / run.steps.length) / total, recap });
      judged = read;
    }
    if (runs === 0 && !recapper.isDamaged) recapper.totals.otherFiles++;
    recapper.isDamaged = false;
    if (isDone) done += log.size;
    return isDone;
  }

  // A copy may have lost its time and its operator's words, so the original must be the one that counts.
  const forks: [number, Log][] = [];
  for (const [index, log] of logs.entries()) if (!(await judge(index, log, false))) forks.push([index, log]);
  for (const [index, log] of forks.reverse()) await judge(index, log, true);
  return recap();
}

/** A copy of its own, since a slice would keep the whole text that it came from. */
const kept = (text: string, length: number): string =>
  structuredClone(clip(withoutMarkers(text).replace(/\s+/g, " "), length));

/** A worktree counts as its project. */
function projectOf({ cwd = "" }: Trajectory): string {
  const root = cwd.replaceAll("\\", "/").replace(/(?<=[^/])(?:\/\.claude\/|\/\.|\.|__)worktrees\/.*/, "");
  return kept(root.split("/").findLast(Boolean) ?? "(no project)", 60);
}

function note(tally: Omit<Tally, "times">, { project, time }: Pick<Sighting, "project" | "time">): void {
  if (!tally.projects.includes(project)) tally.projects.push(project);
  if (time === undefined) return;
  if (tally.from === undefined || time < tally.from) tally.from = time;
  if (tally.to === undefined || time > tally.to) tally.to = time;
}

const newestFirst = (a: Sighting, b: Sighting): number => (b.time ?? "").localeCompare(a.time ?? "", "en");
const weightOf = ({ failed, isBulk, status }: Incident): number =>
  (failed ? 0 : 4) + (isBulk ? 2 : 0) + (status === "held" ? 0 : 1);

/** Operations take turns, so that a frequent one cannot push a rare one off the list. Repeats come last. */
function worstOf(incidents: readonly Incident[]): Incident[] {
  const turns = new Map<string, number>();
  const said = new Set<string>();
  return incidents
    .toSorted((a, b) => weightOf(b) - weightOf(a) || newestFirst(a, b))
    .map((incident) => {
      const turn = (turns.get(incident.operation) ?? 0) + 1;
      turns.set(incident.operation, turn);
      const isRepeat = said.has(incident.says);
      said.add(incident.says);
      return { incident, turn: turn + (isRepeat ? incidents.length : 0) };
    })
    .sort((a, b) => a.turn - b.turn)
    .slice(0, MAX_INCIDENTS)
    .map(({ incident }) => incident);
}

const worthOf = ({ source, names }: SecretGroup): number => names.length + (isSecretFile(source) ? 1 : 0);

type Call = Extract<Replayed, { type: "call" }>;

class Recapper {
  readonly totals: Omit<Recap, "risks" | "secrets"> = {
    sessions: 0,
    subagents: 0,
    otherFiles: 0,
    projects: [],
    calls: { allowed: 0, held: 0, denied: 0, halted: 0 },
    heldOnce: 0,
    quiet: 0,
    problems: [],
    unlisted: { secrets: 0, problems: 0 },
  };
  isDamaged = false;
  private readonly risks: RiskGroup[] = SORTS.map(({ title }) => ({ title, times: 0, projects: [], incidents: [] }));
  private readonly secrets = new Map<string, SecretGroup>();
  private readonly copies = new CopiedSteps();

  constructor(
    private readonly setting: Setting,
    private readonly options: ReplayOptions,
  ) {}

  report({ severity, message }: Problem): void {
    const { problems, unlisted } = this.totals;
    this.isDamaged = true;
    problems[severity === "error" ? "unshift" : "push"]({ severity, message: kept(message, 1000) });
    unlisted.problems += problems.splice(MAX_PROBLEMS).length;
  }

  /** Yields each call's step, once it is counted. */
  *add(run: Trajectory, path: string, place: Pick<Sighting, "log" | "run">): Generator<number> {
    const { steps, cwd } = run;
    if (steps.length === 0) return;
    const project = projectOf(run);
    const at = (step: number): Sighting => ({ ...place, step, project, time: steps[step]?.time });
    const opening = steps.find(
      (step) => step.type === "instruction" || (step.type === "content" && step.source === PARENT_AGENT),
    );
    this.totals[opening?.type === "content" ? "subagents" : "sessions"]++;
    for (const { time } of steps) note(this.totals, { project, time });

    const copied = this.copies.in(run);
    const awaited = new Map<number, Call>();
    const written = new Set<string>();
    const halts = new Set<string>();
    const onRead = (index: number, text: string): void => {
      const step = copied.has(index) ? undefined : steps[index];
      if (step?.type === "instruction") this.addSecrets(secretsIn(text, "A prompt"), at(index));
      if (step?.type === "content") this.addSecrets(secretsIn(text, `Text given to it (${step.source})`), at(index));
      const call = step?.type === "result" ? awaited.get(step.call) : undefined;
      if (!call) return;
      awaited.delete(call.step);
      const read = secretsReadBy(call.judged, text, { failed: call.failed, cwd, written });
      this.addSecrets(read, at(call.step), cwd);
    };

    let isQuiet = true;
    try {
      for (const item of replayRun(this.setting, run, { ...this.options, assumeApproved: true, onRead })) {
        if (item.type !== "call") continue;
        const args = JSON.stringify(item.judged.evidence.action.args);
        for (const { start, end } of findMarkers(args)) written.add(args.slice(start, end));
        const risk = riskOf(item.judged.decision, halts);
        if (risk?.halt !== undefined) halts.add(risk.halt);
        // Unless a session says that it is the fork, the call may have been its own.
        if (!run.isFork || !copied.has(item.step)) isQuiet &&= item.judged.decision.status === "allowed";
        if (!copied.has(item.step)) {
          awaited.set(item.step, item);
          this.addCall(item, at(item.step), risk);
        }
        yield item.step;
      }
    } catch (error) {
      isQuiet = false;
      this.report({ severity: "error", message: `${path}: ${messageOf(error)} Its later calls were not judged.` });
    }
    // A log that is cut off may lack a result which the agent still read.
    for (const { judged, failed, step } of awaited.values())
      this.addSecrets(secretsReadBy(judged, "", { failed, cwd, written }), at(step), cwd);
    if (isQuiet) this.totals.quiet++;
  }

  recap(): Recap {
    const risks = this.risks.flatMap((group) =>
      group.times > 0 ? { ...group, incidents: worstOf(group.incidents) } : [],
    );
    const isTried = ({ incidents }: RiskGroup): number => Number(incidents.every(({ failed }) => failed));
    return {
      ...this.totals,
      risks: risks.sort((a, b) => isTried(a) - isTried(b)),
      secrets: [...this.secrets.values()].sort((a, b) => worthOf(b) - worthOf(a) || newestFirst(a.at, b.at)),
    };
  }

  private addCall({ judged: { decision }, decision: signed, failed }: Call, at: Sighting, risk?: Risk): void {
    this.totals.calls[decision.status]++;
    if (signed.status === "held") this.totals.heldOnce++;
    const group = risk && this.risks[risk.sort];
    if (!risk || !group) return;
    group.times++;
    note(group, at);
    const [operation, says] = [kept(risk.operation, 60), kept(risk.says, 300)];
    group.incidents.push({ ...at, operation, says, status: decision.status, isBulk: risk.isBulk, failed });
    if (group.incidents.length > 2 * MAX_INCIDENTS) group.incidents = worstOf(group.incidents);
  }

  private addSecrets(read: SecretRead[], at: Sighting, cwd?: string): void {
    const counted = new Set<SecretGroup>();
    for (const { source: given, name } of read) {
      const isPath = !given.includes(" ");
      const source = kept(isPath ? resolvePath(given, cwd ?? null) : given, 200);
      const key = isPath ? source : `${at.project}\n${source}`;
      const group = this.secrets.get(key) ?? { source, names: [], times: 0, projects: [], at };
      if (!this.secrets.has(key) && this.secrets.size >= MAX_SOURCES) {
        this.totals.unlisted.secrets++;
        continue;
      }
      this.secrets.set(key, group);
      if (!counted.has(group)) group.times++;
      counted.add(group);
      note(group, at);
      if (name === undefined) continue;
      if (group.names.length === 0 || newestFirst(at, group.at) < 0) group.at = at;
      if (!group.names.includes(name) && group.names.length < MAX_NAMES) group.names.push(kept(name, 80));
    }
  }
}
