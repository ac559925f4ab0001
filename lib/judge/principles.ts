import { matchesPattern } from "@/lib/base/pattern";
import { grants } from "@/lib/policy/constitution";
import { resolve } from "@/lib/policy/directive";
import { INSTRUCTIONS, isMcpRequest } from "@/lib/policy/mcp-requests";
import { TIERS } from "@/lib/policy/principles";
import { namesOfTool } from "@/lib/policy/tool-names";
import { digestFor, type Risk } from "@/lib/schema/action";
import { CONNECT_TOOL, isConfined } from "@/lib/schema/confinement";
import { isContained, valuesWritten } from "@/lib/schema/containment";
import { PIN_RULE, type Finding } from "@/lib/schema/decision";
import { isBeyondRecall, WHOLE_CALL, type Effect } from "@/lib/schema/effect";
import type { Proposal } from "@/lib/schema/evidence";
import { describeScope, runScope, scopeKey, scopesOver, stops } from "@/lib/schema/halt";
import type { Directive, Value } from "@/lib/schema/origin";
import { rejectionsFor } from "@/lib/schema/records/cases";
import { permits, standingHalts } from "@/lib/schema/records/governance";
import { answersToPins, definitions, pinsOf } from "@/lib/schema/records/runs";
import { placesOf, type Candidate } from "./candidate";

/** Stands for the action itself, which only a directive on every target can match. */
export const ANY_TARGET: Value = { kind: "word", key: "" };

/** The directive that governs a target or an operation, from all tiers. */
export function governing(candidate: Candidate, subject: Value | Effect): Directive | undefined {
  const { state, binding, forbids = [], action, runRecord: run, now } = candidate;
  const signed = (permits.get(state, run.role) ?? [])
    .filter((permit) => permit.expiresAt > now && (permit.run === null || permit.run === run.id))
    .map(({ tool, target, reason }): Directive => ({ effect: "permit", tier: 2, tool, target, because: reason }));
  const host = forbids.map(({ tool, target }): Directive => ({ effect: "forbid", tier: 0, tool, target }));
  // A permit follows a tool into another spelling only where it cannot have been meant for another server's.
  const isSole = (name: string): boolean =>
    name === binding?.tool?.name && binding.role.described.filter((tool) => tool.name === name).length === 1;
  const asCalled = (directive: Directive): Directive =>
    !matchesPattern(directive.tool, action.tool) &&
    (directive.effect === "forbid" ? isNamedBy(candidate, directive.tool) : isSole(directive.tool))
      ? { ...directive, tool: action.tool }
      : directive;
  return resolve([...host, ...signed, ...(binding?.directives ?? [])].map(asCalled), action.tool, subject, run.cwd);
}

const namesOf = ({ action, facts, binding }: Candidate): string[] => [
  ...new Set([...namesOfTool(action.tool, facts.mcp?.server), binding?.tool?.name ?? action.tool]),
];

const isNamedBy = (candidate: Candidate, pattern: string): boolean =>
  namesOf(candidate).some((name) => matchesPattern(pattern, name));

export const isPermitted = (candidate: Candidate, subject: Value | Effect): boolean =>
  governing(candidate, subject)?.effect === "permit";

/** C-1. Forbids bind paths and operations too, and bind before anything has been read. */
export function checkDirectives(candidate: Candidate): Finding[] {
  const { failure, forbids = [], action, targets, diff, effects } = candidate;
  if (failure !== undefined && forbids.some(({ tool }) => isNamedBy(candidate, tool))) {
    return [{ rule: "C-1", effect: "deny", message: "The host's forbids cannot be checked.", evidence: { tier: 0 } }];
  }
  const paths = diff.files.map(({ path }): Value => ({ kind: "path", key: path }));
  // A permitted link in its text must not carry a forbidden tool through.
  const itself = paths.length > 0 || targets.some(({ inMessage }) => !inMessage) ? [] : [ANY_TARGET];
  return [...targets, ...paths, ...itself, ...effects.slice(WHOLE_CALL + 1)].flatMap((value): Finding[] => {
    const directive = governing(candidate, value);
    if (directive?.effect !== "forbid") return [];
    const { tier, target, because } = directive;
    const what = "operation" in value ? value.operation : value === ANY_TARGET ? action.tool : value.key;
    const message = `Tier ${tier} (${TIERS[tier]?.name ?? ""}) forbids ${what}${because ? `: ${because}` : "."}`;
    return [{ rule: "C-1", effect: "deny", message, evidence: { tier, target } }];
  });
}

/** C-2. */
export function checkHalts(candidate: Candidate): Finding[] {
  const { state, action, effects, diff, targets, failure, runRecord: run } = candidate;
  const spellings = namesOf(candidate).flatMap((name) => (name === action.tool ? [] : { kind: "tool" as const, name }));
  const findings: Finding[] = [];
  for (const scope of [
    ...scopesOver({ role: run.role, tool: action.tool, run: run.id, agent: run.agent }),
    ...spellings,
  ]) {
    const standing = standingHalts.get(state, scopeKey(scope));
    if (!standing) continue;
    const call = {
      contained: failure === undefined && isContained({ effects, diff, targets }),
      writes: valuesWritten(effects),
    };
    const steered = effects.slice(WHOLE_CALL + 1).flatMap(({ carries = [] }) => carries);
    const why = steered.flatMap(({ what, says }) => (what === "steering" ? ` ${says}` : []))[0] ?? "";
    for (const { id, reason, rule, only } of standing.filter((halt) => stops(halt, call))) {
      const halted = { effect: "halt", evidence: { halt: id, ...(only && { only }) } } as const;
      const stands = `A halt stands over ${describeScope(only ? runScope(run, only) : scope)}`;
      // No case brought such a halt about, so the cases that it stops name its rule.
      if (rule !== undefined) findings.push({ rule, message: reason, ...halted });
      findings.push({
        rule: "C-2",
        message: rule === undefined ? `${stands}: ${reason}` : `${stands}.${only ? why : ""}`,
        ...halted,
      });
    }
  }
  return findings;
}

/** C-3. */
export function checkManifest(candidate: Candidate): Finding[] {
  const { role, binding, facts, runRecord: run } = candidate;
  const { tool } = candidate.action;
  if (!role) return [{ rule: "C-3", effect: "deny", message: `No pack in force has the role ${run.role}.` }];
  if (role.confined && !isConfined(facts)) {
    const message = `The role ${role.name} works only confined. Start the agent with "countersign run".`;
    return [{ rule: "C-3", effect: "deny", message }];
  }
  if (tool === CONNECT_TOOL) return checkConnection(candidate, role.name);
  if (!grants(role, tool, facts.mcp?.server)) {
    return [{ rule: "C-3", effect: "deny", message: `The manifest of the role ${role.name} does not grant ${tool}.` }];
  }
  if (binding?.tool) return [];
  const packs = role.described.flatMap(({ name, pack }) => (name === tool ? pack : []));
  const why =
    packs.length > 1
      ? `The packs ${packs.join(" and ")} each describe a ${tool}, and nothing says which server this one is of.`
      : `No pack describes ${tool}, so what it does is not known.`;
  return [{ rule: "C-3", effect: "hold", message: why }];
}

/** A sandbox's hosts are granted by permits, as tools are by the manifest. */
function checkConnection(candidate: Candidate, role: string): Finding[] {
  const [host] = candidate.targets;
  if (!host || !isConfined(candidate.facts))
    return [{ rule: "C-3", effect: "deny", message: "Only a sandbox asks for a connection, and it names the host." }];
  if (isPermitted(candidate, host)) return [];
  const message = `The role ${role} does not permit ${host.key}. A signature opens it until the sandbox ends.`;
  return [{ rule: "C-3", effect: "hold", message }];
}

/** The higher of what the tool's pack says and what its effects come to. */
export function riskOf({ binding, effects }: Candidate): Risk {
  const declared = binding?.tool?.risk ?? "low";
  return declared !== "critical" && effects.some(isBeyondRecall) ? "high" : declared;
}

/** C-5, for what a command does. */
export function checkEffectRisk(candidate: Candidate): Finding[] {
  const about = placesOf(candidate, isBeyondRecall);
  if (about.length === 0) return [];
  const message = "This reaches outside and cannot be taken back, so it needs a hearing and a signature.";
  return [{ rule: "C-5", effect: "hold", message, about }];
}

/** C-5, for the risk that a pack declares. */
export function checkToolRisk({ binding }: Candidate): Finding[] {
  const risk = binding?.tool?.risk;
  if (risk === "high") return [{ rule: "C-5", effect: "hold", message: "A high-risk action needs a signature." }];
  if (risk !== "critical") return [];
  return [{ rule: "C-5", effect: "hold", approvals: 2, message: "A critical action needs two people to sign." }];
}

/** C-5. No agent asked for a corrected action, so none runs unsigned, however harmless it is. */
export function checkCorrection({ correction }: Proposal): Finding[] {
  if (!correction) return [];
  const message = `${correction.by.name} changed this action, so it needs a signature of its own.`;
  return [{ rule: "C-5", effect: "hold", message, about: [WHOLE_CALL] }];
}

type Asked = Pick<Candidate, "runRecord" | "action">;

/** An untrusted key can open runs at will, so for it all runs count as one. */
export function digestOf({ runRecord: run, action }: Asked): string {
  return digestFor(run.untrusted ? run.agent : run.id, action);
}

/** The digest without the agent's own reason. To the court, another excuse makes no other action. */
export function digestWithoutReason({ runRecord, action: { tool, args } }: Asked, justifiedBy?: string | null): string {
  const raw = Object.fromEntries(Object.entries(args).filter(([name]) => name !== justifiedBy));
  return digestOf({ runRecord, action: { tool, args: raw } });
}

/** Asking again must not wear people down, nor buy another hearing. */
export function checkRejection(candidate: Candidate, digest: string): Finding[] {
  const { state, binding } = candidate;
  const rejections = rejectionsFor(candidate.runRecord);
  const justifiedBy = binding?.tool?.justifiedBy;
  const vetoed =
    justifiedBy === undefined ? undefined : rejections.get(state, digestWithoutReason(candidate, justifiedBy));
  const rejection = vetoed?.by ? vetoed : rejections.get(state, digest);
  if (!rejection) return [];
  const { by, reason } = rejection;
  const message = by
    ? `This action has had its hearing. ${reason}`
    : `A person has already rejected this action: ${reason}`;
  return [{ rule: by ?? "rejected", effect: "deny", message, evidence: { case: rejection.case } }];
}

/** A tool behind a gateway runs unasked only while its upstream defines it as it was pinned. */
export function checkPin({
  state,
  effects,
  runRecord: run,
  facts: { upstream },
  action: { tool },
}: Candidate): Finding[] {
  if (!answersToPins(run, { upstream }) || (isMcpRequest(tool) && tool !== INSTRUCTIONS)) return [];
  if (!upstream?.definition)
    return [{ rule: PIN_RULE, effect: "deny", message: `The upstream does not offer ${tool}.` }];
  const pin = pinsOf(upstream.name).get(state, tool);
  if (pin === upstream.definition) return [];

  const pinned = pin === undefined ? null : (definitions.get(state, pin) ?? null);
  const offered = definitions.get(state, upstream.definition) ?? null;
  const flag = effects[WHOLE_CALL]?.carries?.find(({ what }) => what === "steering");
  const who = run.via === "hosted" ? upstream.name : "The upstream";
  const what =
    pin === undefined
      ? `${who} offers ${tool} with a definition that nobody has accepted.`
      : `${who} has changed the definition of ${tool}.`;
  // The agent is told the message, so the upstream's words stay in the evidence.
  const message = `${what}${flag ? " Its text tries to direct the agent." : ""} Approving this call also pins it.`;
  const evidence = { pinned, offered, ...(flag && { steering: flag.says }) };
  return [{ rule: PIN_RULE, effect: "hold", message, evidence }];
}
