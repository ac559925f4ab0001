import { caseStatement } from "@/lib/client/signing";
import type { CaseFileView } from "@/lib/client/views";
import { Refusal } from "@/lib/errors";
import { describeCase } from "./case-text";
import { say } from "./output";
import type { Session } from "./session";

/** Fetches a case, checks that it can be signed as the one asked for, and shows it. */
export async function showHeldCase(session: Session, id: string, json: boolean | undefined): Promise<CaseFileView> {
  const file = await session.client.call("getCaseFile", { id });
  if (caseStatement(file, { type: "approve" }).case !== id) {
    throw new Refusal("conflict", `The server answered with ${file.case.id} when asked for ${id}. Nothing was signed.`);
  }
  if (file.case.status !== "held")
    throw new Refusal("not_held", `${id} is ${file.case.status}, so it cannot be signed.`);
  say(`${describeCase(file)}\n`, json ? process.stderr : process.stdout);
  return file;
}
