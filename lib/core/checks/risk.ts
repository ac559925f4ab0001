import type { Candidate } from "../candidate";
import type { Finding } from "../decision";

/** C-5. */
export function checkRisk({ binding }: Candidate): Finding[] {
  const risk = binding?.tool?.risk;
  if (risk === "high") return [{ rule: "C-5", effect: "hold", message: "A high-risk action needs a signature." }];
  if (risk !== "critical") return [];
  return [{ rule: "C-5", effect: "hold", approvals: 2, message: "A critical action needs two people to sign." }];
}
