import type { JsonObject } from "@/lib/base/json";

const RULES = {
  "surface-missing": "Project memory, the orchestrator's file and the reference each hold the principles.",
  "surface-diverged": "The principles read the same on every surface.",
  "reference-unreachable": "An agent that reads content can reach the instruction-authority reference.",
  "tools-undeclared": "An agent file declares its tools.",
  "read-only-writes": "An agent that calls itself read-only has no tool that writes.",
  "grant-widened": "No grant is wider than the approved one.",
  "halt-standing": "Every HALT in a decisions log is retracted.",
  unreadable: "A file that is to be checked can be read.",
  "S-1": "No credential or personal data is in a project file.",
  "S-5": "No text tries to steer the agent that reads it.",
  "S-8": "No detail of one machine is in a project file.",
} as const;

export type AuditFinding = {
  rule: keyof typeof RULES;
  file: string;
  line?: number;
  severity: "error" | "warning" | "note";
  message: string;
};

/** A SARIF 2.1.0 log. `uriOf` gives a file's URI, which may be relative. */
export function toSarif(findings: readonly AuditFinding[], uriOf: (file: string) => string): JsonObject {
  const ids = Object.keys(RULES);
  const rules = Object.entries(RULES).map(([id, text]) => ({ id, shortDescription: { text } }));
  const results = findings.map(({ rule, file, line = 1, severity, message }) => ({
    ruleId: rule,
    ruleIndex: ids.indexOf(rule),
    level: severity,
    // Braces would be placeholders, and square brackets links.
    message: { text: message.replace(/[{}]/g, "$&$&").replace(/[[\]]/g, "\\$&") },
    locations: [{ physicalLocation: { artifactLocation: { uri: uriOf(file) }, region: { startLine: line } } }],
  }));
  return {
    $schema: "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json",
    version: "2.1.0",
    runs: [{ tool: { driver: { name: "Countersign", rules } }, results }],
  };
}
