import { constitutionInForce } from "@/lib/policy/constitution";
import type { JsonObject } from "@/lib/base/json";
import { VARIANTS } from "@/lib/lab/demo/demo";
import { callsIn, isStopped } from "@/lib/lab/demo/lane";
import { playDemo } from "@/lib/lab/demo/play";
import { toAtif } from "@/lib/lab/atif-export";
import { maskedRun } from "@/lib/lab/masked-run";
import type { Recap } from "@/lib/lab/recap/recap";
import type { Setting } from "@/lib/lab/setting";
import type { Captured } from "@/lib/lab/tests/capture";
import type { Trajectory } from "@/lib/lab/trajectory";
import { readFiles, recapFiles } from "./files";
import { fittingPack, settingOf } from "./job-setting";
import { pacer, type Pace } from "./pace";
import {
  DEFAULT_PACK,
  type Job,
  type Opened,
  type Opening,
  type Place,
  type Progress,
  type Row,
  type StepDetail,
  type Survey,
} from "./protocol";
import { replayLanes } from "./replay-lanes";
import { testOfStep } from "./step-test";
import { byMode, changesBetween, labelOf, rowsOf, signaturesOf, summarise, type Played } from "./summaries";

type Report = (progress: Progress) => void;
type Result = { setting: Setting & { world?: JsonObject }; played: Played[]; recordings?: Trajectory[] };

/** The page may still be asking about the survey before the newest. */
const KEPT_SURVEYS = 2;

/** All that the lab computes and holds: the open transcripts, and every decision on them. */
export class Workbench {
  private recordings: Trajectory[] = [];
  private readonly surveys = new Map<number, Result>();
  /** The transcripts under the unedited pack, so that an edit costs one replay. */
  private unedited?: { key: string; result: Result };
  private openings = 0;
  private recaps = 0;
  private jobs = 0;

  async open({ files, shelf }: Opening, report: Report): Promise<Opened> {
    const id = ++this.openings;
    const { runs, problems } = await readFiles(
      files,
      pacer(report, () => id !== this.openings),
    );
    if (id === this.openings) this.recordings = runs;
    return { id, runs: runs.length, pack: fittingPack(shelf, runs), problems };
  }

  /** Keeps nothing. A step of it is opened as any transcript is. */
  async recap({ files, shelf }: Opening, report: Report): Promise<Recap> {
    const id = ++this.recaps;
    const setting = await settingOf({ shelf, pack: DEFAULT_PACK }, shelf[DEFAULT_PACK] ?? "");
    return recapFiles(
      setting,
      files,
      pacer(report, () => id !== this.recaps),
    );
  }

  async judge(job: Job, report: Report): Promise<Survey> {
    const id = ++this.jobs;
    const pace = pacer(report, () => id !== this.jobs);
    // The edit goes first, so that a mistake in it is reported at once.
    const edited = job.edited === undefined ? undefined : await this.play(job, job.edited, pace);
    const unedited = await this.playUnedited(job, edited?.setting.role, pace);
    const result = edited ?? unedited;
    if (id === this.jobs) this.surveys.set(id, result);
    for (const old of [...this.surveys.keys()].slice(0, -KEPT_SURVEYS)) this.surveys.delete(old);
    return {
      id,
      role: result.setting.role,
      roles: [...constitutionInForce(result.setting.base).roles.keys()],
      runs: result.played.map(summarise),
      signatures: signaturesOf(result.played),
      changes: edited ? changesBetween(unedited.played, edited.played) : { total: 0, listed: [] },
    };
  }

  rows(at: Place & { from: number; to: number }): Row[] {
    const { played, recording } = this.find(at);
    return rowsOf(played, at.from, at.to, !recording);
  }

  detail(at: Place & { step: number }): StepDetail {
    const { played, recording } = this.find(at);
    const step = played.redacted?.get(at.step) ?? played.steps[at.step];
    if (!step) throw new Error(`This run has no step ${at.step + 1}.`);
    const outcomes = byMode((mode) => played.lanes[mode].outcomes.get(at.step));
    return { label: labelOf(step, played, !recording), step, outcomes };
  }

  nextStop(at: Place & { step: number }): number | null {
    const stops = callsIn(this.find(at).played.lanes.stateful).filter(({ fate }) => isStopped(fate));
    return (stops.find(({ step }) => step > at.step) ?? stops[0])?.step ?? null;
  }

  testOf(at: Place & { step: number }): Captured {
    const { setting, played, recording } = this.find(at);
    return testOfStep(setting, played, at.step, { cwd: recording?.cwd, world: setting.world, isDemo: !recording });
  }

  exportRun(at: Place): Blob {
    const { setting, recording } = this.find(at);
    if (!recording) throw new Error("Only a recorded run can be exported.");
    return new Blob([JSON.stringify(toAtif(maskedRun(setting, recording)), null, 2)], { type: "application/json" });
  }

  private find({ survey, run }: Place): { setting: Result["setting"]; played: Played; recording?: Trajectory } {
    const result = this.surveys.get(survey);
    const played = result?.played[run];
    if (!played) throw new Error("That run is no longer open.");
    return { setting: result.setting, played, recording: result.recordings?.[run] };
  }

  /** A role that only the edited pack has is compared with the unedited pack's first. */
  private async playUnedited(job: Job, editedRole: string | undefined, pace: Pace): Promise<Result> {
    const text = job.shelf[job.pack] ?? "";
    const role = editedRole ?? job.role;
    if ("demo" in job.subject) return this.play({ ...job, role }, text, pace);
    const { subject, pack, world } = job;
    const key = JSON.stringify([subject, job.shelf, pack, role, world?.name, world?.size, world?.lastModified]);
    if (this.unedited?.key !== key) this.unedited = { key, result: await this.play({ ...job, role }, text, pace) };
    return this.unedited.result;
  }

  private async play(job: Job, text: string, pace: Pace): Promise<Result> {
    const setting = await settingOf(job, text);
    if ("demo" in job.subject) {
      const { demo, acts } = job.subject;
      const played = VARIANTS.map(async (id) => ({
        id,
        steps: demo[id],
        lanes: await playDemo(setting, demo, id, acts),
      }));
      return { setting, played: await Promise.all(played) };
    }
    const { recordings } = this;
    return { setting, recordings, played: await replayLanes(setting, recordings, pace) };
  }
}
