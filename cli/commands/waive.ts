import { extentOf, offersFor, widen, type Span, type Widening } from "@/lib/authority/waiver-choices";
import { holdingOf, scopeLike } from "@/lib/authority/waiver-scope";
import { stillHeld } from "@/lib/authority/waiver-wording";
import { Refusal } from "@/lib/base/errors";
import { sameJson } from "@/lib/base/json";
import { suggest } from "@/lib/base/suggest";
import { shifted } from "@/lib/base/time";
import { move } from "@/lib/client/signing";
import type { CaseFileView } from "@/lib/client/views/cases";
import type { MotionOf, WaivedEffect, WaiverScope } from "@/lib/schema/statement";
import { UsageError, type CommandInput, type Outcome } from "../command";
import { grantOutcome } from "../grants";
import { heldIdOf } from "../held-case";
import { inline, show } from "../output";
import { openSession } from "../session";
import { describeCase } from "../text/case";

type Options = Partial<{
  case: string;
  scope: Span;
  widen: string[];
  upTo: string[];
  role: string;
  tool: string;
  rule: string[];
  run: string;
  target: string[];
  attest: string[];
  uses: number;
  for: number;
  reason: string;
}>;

type Terms = WaiverScope & Pick<MotionOf<"waive">, "uses" | "expiresAt" | "case">;

export async function run({ options }: CommandInput<Options>): Promise<Outcome> {
  const needed = options.case ? (["reason"] as const) : (["role", "tool", "rule", "uses", "for", "reason"] as const);
  const missing = needed.filter((flag) => options[flag] === undefined).map((flag) => `--${flag}`);
  if (missing.length > 0) throw new UsageError(`This waiver needs ${missing.join(", ")}.`);
  if (!options.case && (options.scope ?? options.widen ?? options.upTo))
    throw new UsageError("--scope, --widen and --up-to go with --case.");
  const { reason = "" } = options;

  const session = await openSession();
  const file = options.case
    ? await session.client.call("getCaseFile", { id: await heldIdOf(session, options.case) })
    : undefined;
  // The server's clock is the one that ends a waiver.
  const { now } = await session.client.call("getInstance");
  const like = file && termsFrom(file, options, now);
  const terms: Terms = {
    ...like,
    role: options.role ?? like?.role ?? "",
    tool: options.tool ?? like?.tool ?? "",
    rules: options.rule ?? like?.rules ?? [],
    run: options.run ?? like?.run ?? null,
    targets: like?.effects ? null : (options.target ?? like?.targets ?? null),
    attests: options.attest ?? [],
    uses: options.uses ?? like?.uses ?? 1,
    expiresAt: like && options.for === undefined ? like.expiresAt : shifted(now, options.for ?? 0),
    case: like?.case ?? null,
  };
  const held = file?.case.status === "held" ? file.case.id : null;
  if (file && held) show(`${describeCase(file)}\n`, options.json);

  const motion = await move(session, { type: "waive", ...terms, reason });

  const more = terms.attests.map((condition) => `You attest: ${condition}`);
  if (terms.effects) more.push("Still held:", ...stillHeld(terms).map((example) => `  ${example}`));
  if (held) more.push(`${held} is ${(await session.client.call("getCase", { id: held })).status}.`);
  return grantOutcome("waiver", motion, reason, more);
}

function termsFrom(file: CaseFileView, options: Options, now: string): Terms {
  const { case: summary, decision, workspace: cwd = null } = file;
  const { id, role, tool, run } = summary;
  if (decision.value.status !== "held") {
    throw new Refusal("not_held", `${id} was ${decision.value.status}. A waiver lifts only holds.`);
  }
  const server = file.evidence.value.facts.mcp?.server;
  const like = scopeLike({ role, tool, server, run, ...holdingOf(decision.value) });
  // Nothing is attested by default: this command asks no question.
  const unattested = like.attests.filter((condition) => !options.attest?.includes(condition));
  if (unattested.length > 0 && !options.rule) {
    const conditions = unattested.map((condition) => `\n  ${inline(condition)}`).join("");
    throw new UsageError(`Verify each condition of ${id}, then give its words with --attest:${conditions}`);
  }
  if (!like.effects && (options.scope === "project" || (options.widen ?? options.upTo)))
    throw new UsageError(`${id} was decided by an earlier version and lists no effects. Waive it once or for its run.`);
  const effects = like.effects && widened(like.effects, options, cwd);
  return { ...like, effects, ...extentOf(options.scope ?? "once", { run, cwd }, now), case: id };
}

/** A flag that would change nothing is refused, since its signer would believe that it had. */
function widened(effects: WaivedEffect[], options: Options, cwd: string | null): WaivedEffect[] {
  const labels = new Set(effects.flatMap(({ on }) => on.map(({ label }) => label)));
  const widenings = (options.widen ?? []).map((given): Widening => {
    const [label, written] = halves(given);
    if (!labels.has(label))
      throw new UsageError(inline(`Nothing that is held has a "${label}". ${suggest(label, labels)}`));
    const pattern = written ?? offersFor(effects).find((offer) => offer.label === label)?.pattern;
    if (!pattern) throw new UsageError(inline(`Say what "${label}" may be: --widen '${label}=PATTERN'.`));
    return { label, pattern };
  });
  widenings.push(...(options.target ?? []).map((pattern) => ({ pattern })));
  const idle = widenings.find((one) => sameJson(widen(effects, [one], {}, cwd), widen(effects, [], {}, cwd)));
  if (idle) throw new UsageError(inline(`"${idle.pattern}" matches nothing that is held in this case.`));

  const names = new Set(effects.flatMap(({ amounts = {} }) => Object.keys(amounts)));
  const bounds = (options.upTo ?? []).map((given) => {
    const [name, most = ""] = halves(given);
    if (!names.has(name))
      throw new UsageError(inline(`Nothing that is held has the amount "${name}". ${suggest(name, names)}`));
    if (!/^\d{1,15}(?:\.\d+)?$/.test(most)) throw new UsageError(inline(`Give a number, as in --up-to ${name}=500.`));
    return [name, Number(most)] as const;
  });
  return widen(effects, widenings, Object.fromEntries(bounds), cwd);
}

function halves(text: string): [name: string, value?: string] {
  const at = text.indexOf("=");
  return at < 0 ? [text] : [text.slice(0, at), text.slice(at + 1)];
}
