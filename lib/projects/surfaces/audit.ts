import { isRefusal } from "@/lib/base/errors";
import type { PackSource } from "@/lib/policy/pack-schema";
import { readDecisions, unretractedHalts } from "../agentteams/decisions";
import { checkAgents, checkGrants } from "./check-agents";
import { checkSurfaces } from "./check-surfaces";
import type { AuditFinding } from "./finding";
import type { Project } from "./project";
import { withoutCredentials } from "./scan-text";

type AuditedRole = { name: string; tools: string[]; disallowedTools?: string[]; file: string };

/** All checks but the scanners, which take one file at a time. */
export function auditProject(project: Project, pack?: PackSource): { roles: AuditedRole[]; findings: AuditFinding[] } {
  const roles = project.agents.map(({ name, tools, disallowedTools, file }) => ({
    name: withoutCredentials(name),
    tools: tools.map(withoutCredentials),
    ...(disallowedTools.length > 0 && { disallowedTools: disallowedTools.map(withoutCredentials) }),
    file,
  }));
  const findings = [
    ...checkSurfaces(project),
    ...checkAgents(project),
    ...checkGrants(project, pack),
    ...checkLogs(project),
  ];
  return { roles, findings: findings.map((finding) => ({ ...finding, message: withoutCredentials(finding.message) })) };
}

export function isDecisionsLog(path: string): boolean {
  return /decisions\.log\.csv$/i.test(path);
}

function checkLogs({ texts }: Project): AuditFinding[] {
  return [...texts].flatMap(([file, text]) => (isDecisionsLog(file) && text.trim() !== "" ? checkLog(file, text) : []));
}

function checkLog(file: string, text: string): AuditFinding[] {
  try {
    const decisions = readDecisions(text);
    const halts = unretractedHalts(decisions).map(({ line, action }): AuditFinding => {
      const message = `The HALT of "${action}" stands: no later HALT-RETRACTED row for it gives a reason.`;
      return { rule: "halt-standing", file, line, severity: "error", message };
    });
    const unknown = decisions
      .filter(({ verdict }) => verdict === null)
      .map(({ line }): AuditFinding => {
        const message = "This verdict is none of PASS, CONDITIONAL PASS, HALT and HALT-RETRACTED.";
        return { rule: "unreadable", file, line, severity: "error", message };
      });
    return [...halts, ...unknown];
  } catch (error) {
    if (!isRefusal(error)) throw error;
    return [{ rule: "unreadable", file, severity: "error", message: error.message }];
  }
}
