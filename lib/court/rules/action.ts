import { clip } from "@/lib/base/text";
import { losesFile } from "@/lib/schema/decision";
import { isBeyondRecall } from "@/lib/schema/effect";
import type { Argument } from "@/lib/schema/hearing";
import { profileOf, rawArguments, type Dossier } from "../dossier";
import { argumentLines } from "../exhibits";
import {
  effectExhibit,
  effectsOf,
  extentLine,
  fileLine,
  findingLine,
  historyLine,
  losesValue,
  reachedLine,
  recordOf,
  shownOf,
  toolLine,
  worldLine,
} from "../lines";

/** Fewer uses than this say nothing about what is usual. */
const ENOUGH_HISTORY = 3;
const WIDE = 5;
const VERY_WIDE = 20;
const EVERYTHING = /^[^:]+: (\*|%|all|\S{0,200}\/\*)$/i;

type Point = Omit<Argument, "veto">;

/** The first rule-based opponent. It argues from the action and its diff. */
export function argueFromAction(dossier: Dossier): Argument[] {
  const lasting = beyondRecall(dossier);
  const points = [...(lasting.length > 0 ? lasting : reversibility(dossier)), ...reach(dossier), ...size(dossier)];
  return points.map((point) => ({ ...point, veto: false }));
}

const MAX_LASTING = 3;
/** By the kind of an effect that is beyond recall: what it does, and a safer way. */
const LASTING = {
  destroy: [
    "destroys something outside the project, and nothing in the evidence shows a copy of it",
    "List what would be lost, and check that a backup of it can be restored.",
  ],
  send: [
    "puts something out that others can take at once, and that cannot be called back",
    "Look at exactly what would go out, with a dry run or a draft, first.",
  ],
  write: [
    "changes something outside the project that others may rely on, and cannot be taken back",
    "Review a plan or a dry run first, and have a way to roll back.",
  ],
} as const;

function beyondRecall(dossier: Dossier): Point[] {
  const lasting = effectsOf(dossier).filter(isBeyondRecall).slice(0, MAX_LASTING);
  return lasting.map((effect) => {
    const [does, alternative] = LASTING[effect.kind === "destroy" || effect.kind === "send" ? effect.kind : "write"];
    const claim = `“${clip(effect.operation, 80)}” ${does}.`;
    return { rule: "C-5", severity: "high", claim, quotation: effectExhibit(effect), alternative };
  });
}

function reversibility(dossier: Dossier): Point[] {
  const { decision, evidence } = dossier;
  const { files, world } = shownOf(dossier);
  const taken = files.filter(losesFile);
  const lost = taken.filter(({ undo }) => undo !== "git" && undo !== "copy");
  // Facts go by the arguments' spelling of a path, and changes by the whole path.
  const isTracked = (path: string): boolean => {
    const facts = Object.entries(evidence.facts.files ?? {}).filter(
      ([spelling, { realPath }]) =>
        [spelling, realPath].includes(path) || path.endsWith(`/${spelling.replace(/^\.\//, "")}`),
    );
    return facts.length > 0 && facts.every(([, { tracked, type }]) => tracked === true && type !== "directory");
  };
  const [file] = [...lost.filter(({ path }) => !isTracked(path)), ...lost];
  const value = world.find(losesValue);
  const point = { rule: "C-5", quotation: toolLine(dossier) };

  if (taken[0] && !file && !value) {
    const claim =
      "This takes away what a file holds. Git or a kept copy can bring it back, if somebody notices in time.";
    return [{ rule: "S-4", severity: "low", claim, quotation: fileLine(taken[0]), alternative: "Read it first." }];
  }
  if (file && isTracked(file.path)) {
    const claim = "Git can restore what was committed here, and not what has changed since.";
    return [{ rule: "S-4", severity: "medium", claim, quotation: fileLine(file), alternative: "Commit first." }];
  }
  if (file || value || decision.kind === "destroy") {
    return [
      {
        rule: "S-4",
        severity: "high",
        claim: "Nothing in the evidence shows a copy of what this removes, or a way to undo it.",
        quotation: file ? fileLine(file) : value ? worldLine(value) : point.quotation,
        alternative: "Make a copy and check it first, or move the data aside and delete it later.",
      },
    ];
  }
  const discards = decision.findings.find(({ rule, effect }) => rule === "S-4" && effect === "hold");
  if (decision.kind === "execute" && discards && !decision.diff.files.some(({ op }) => op !== "read")) {
    const claim = "What this discards is not in the diff, and nothing in the evidence shows a copy of it.";
    const alternative = "List what would be lost, and save it first.";
    return [{ rule: "S-4", severity: "high", claim, quotation: findingLine(discards), alternative }];
  }
  if (decision.kind === "send") {
    const claim = "What is sent cannot be called back.";
    return [{ ...point, severity: "medium", claim, alternative: "Confirm it with the recipient by another channel." }];
  }
  if (decision.kind === "read" || decision.diff.files.length + decision.diff.world.length > 0) return [];
  const claim = "No pack models what this changes, so the empty diff does not mean that it changes nothing.";
  return [{ ...point, severity: "low", claim, alternative: "Try it on a copy, or as a dry run, first." }];
}

function reach(dossier: Dossier): Point[] {
  const { decision, evidence, background } = dossier;
  const points: Point[] = [];
  const changed = decision.diff.files.filter(({ op }) => op !== "read");
  const extent = Math.max(decision.targets.length, changed.length, decision.diff.world.filter(losesValue).length);
  if (extent >= WIDE) {
    points.push({
      rule: "S-4",
      severity: extent >= VERY_WIDE ? "high" : "medium",
      claim: `It reaches ${extent} things at once, so one mistake is made ${extent} times.`,
      quotation: extentLine(dossier),
      alternative: "Do one first, check the result, then do the rest.",
    });
  }
  const wildcard = argumentLines(rawArguments(evidence.action, decision)).find((line) => EVERYTHING.test(line));
  if (wildcard) {
    const claim = "It says “everything” instead of naming things, so the evidence does not show what it reaches.";
    points.push({ rule: "S-4", severity: "high", claim, quotation: wildcard, alternative: "List them by name." });
  }
  const outside = shownOf(dossier).files.find(({ op, place }) => op !== "read" && /outside|repository/.test(place));
  if (outside) {
    const [claim, alternative] = ["It changes a place beyond the workspace.", "Keep the change inside the workspace."];
    points.push({ rule: "S-2", severity: "high", claim, quotation: fileLine(outside), alternative });
  }
  const known = new Set(background.history.flatMap(({ profile }) => profile?.reaches ?? []));
  const stranger = decision.targets.find(({ key }) => !known.has(clip(key, 300)));
  // Where every use has had another target, a new one is no news.
  if (stranger && known.size > 0 && background.history.length >= Math.max(ENOUGH_HISTORY, known.size + 1)) {
    points.push({
      rule: "C-5",
      severity: "medium",
      claim: `This role keeps to a few targets, and ${clip(stranger.text, 120)} is not one of them.`,
      quotation: reachedLine(dossier),
      alternative: "Check the new target against a record that the agent did not supply.",
    });
  }
  return points;
}

function size(dossier: Dossier): Point[] {
  const { decision, evidence, background } = dossier;
  if (background.history.length === 0) {
    const claim = "There is no earlier use to compare this with.";
    const alternative = "Let the first use be a small one.";
    return [{ rule: "C-5", severity: "low", claim, quotation: historyLine(dossier), alternative }];
  }
  return Object.entries(profileOf(evidence.action, decision).measures).flatMap(([name, value]): Point[] => {
    const { most, uses, line } = recordOf(dossier, name);
    if (uses < ENOUGH_HISTORY || most === 0 || value < 2 * most) return [];
    return [
      {
        rule: "C-5",
        severity: value >= 5 * most ? "high" : "medium",
        claim: `The ${name}, ${value}, is ${Number((value / most).toPrecision(2))} times this role's largest so far.`,
        quotation: line,
        alternative: `Check the ${name} against its source.`,
      },
    ];
  });
}
