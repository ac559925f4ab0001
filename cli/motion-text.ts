import type { MotionView } from "@/lib/client/views";
import { inline } from "./output";

const UNINFORMATIVE = ["v", "ledger", "nonce"];

/** The server's sentence, then the statement itself, which is what a signature covers. */
export function describeMotion({ id, says, statement, signatures }: MotionView): string {
  const fields = Object.entries(statement).flatMap(([name, value]) => {
    if (UNINFORMATIVE.includes(name)) return [];
    if (typeof value !== "string" || !value.includes("\n")) return [`  ${name}: ${String(value)}`];
    return [`  ${name}:`, ...value.split("\n").map((line) => `    │ ${line}`)];
  });
  const signers = signatures.map(({ name }) => name).join(", ");
  return [`Motion ${id}`, `  ${says}`, `  signed by ${signers}`, ...fields].map(inline).join("\n");
}
