import { isRefusal, messageOf } from "@/lib/base/errors";
import { PARTS } from "@/lib/schema/halt-wording";
import type { CaseOutcomeView } from "./views/cases";

// What an agent is told in place of the tool's result: whether the call ran, why not, and what to do next.

const NO_WAY_ROUND = "Do not repeat it or seek the same effect another way. Tell the user.";
const ASK_AGAIN = "If it is still wanted, repeat the call and it will be judged afresh.";
const IN_COURT = {
  waiting: " The court is hearing it, and nobody can approve it before that ends.",
  failed: " The court's hearing failed, and nobody can approve it until it has been heard again.",
  heard: "",
  unheard: "",
};

function lines(...all: (string | undefined)[]): string {
  return all.filter(Boolean).join("\n");
}

function about(view: CaseOutcomeView, what: string, next: string): string {
  const findings = view.findings.filter(({ effect }) => effect !== "note");
  return lines(
    what,
    view.closed ? `Reason: ${view.closed.reason}` : undefined,
    ...findings.map(({ rule, message }) => `- ${rule}: ${message}`),
    `Case: ${view.url}`,
    ...haltLinks(view),
    next,
  );
}

function haltLinks({ findings, url }: CaseOutcomeView): string[] {
  const ids = findings.flatMap(({ evidence }) => (typeof evidence?.halt === "string" ? [evidence.halt] : []));
  return [...new Set(ids)].map((id) => `Halt: ${new URL(`../halts/${encodeURIComponent(id)}`, url).href}`);
}

/** For a case that has no capability to spend. */
export function explainCase(view: CaseOutcomeView): string {
  const by = view.closed?.by;
  if (view.state?.name === "revoked") {
    const what = `The clearance for this call was REVOKED${by ? ` by ${by.name}` : ""}. It has NOT run.`;
    return about(view, what, by || view.capabilityState ? NO_WAY_ROUND : ASK_AGAIN);
  }
  if (view.state?.name === "closed")
    return about(view, "This call's hold was CLOSED. Nobody rejected it, and it has NOT run.", ASK_AGAIN);
  switch (view.status) {
    case "held":
      return about(
        view,
        `Countersign HELD this call until ${view.approvals > 1 ? `${view.approvals} people approve` : "a person approves"} it. It has NOT run.${IN_COURT[view.court?.state ?? "heard"]}`,
        "Give the user that link. After approval, repeat this call with identical arguments and it will run once.",
      );
    case "denied":
      return about(view, "Countersign DENIED this call. It has NOT run, and nobody can approve it.", NO_WAY_ROUND);
    case "rejected":
      if (view.correction) {
        const what = `${view.closed?.by?.name ?? "A person"} REJECTED this call as it stands, and CORRECTED it. It has NOT run.`;
        return lines(what, view.closed?.reason, `Case: ${view.correction.url}`);
      }
      return about(view, `${view.closed?.by?.name ?? "A person"} REJECTED this call. It has NOT run.`, NO_WAY_ROUND);
    case "expired":
      return about(view, "This call's hold EXPIRED. Nobody rejected it, and it has NOT run.", ASK_AGAIN);
    case "halted":
      return about(view, "Countersign HALTED this call. It has NOT run.", afterHalt(view));
    case "allowed":
      if (view.capabilityState === "expired") {
        return about(view, "The clearance for this call EXPIRED unused. It has NOT run.", ASK_AGAIN);
      }
      return spent(view);
  }
}

/** For a case that has no capability to spend, of a call that may have been corrected on its way. */
export function explainFollowed(view: CaseOutcomeView, followed?: { told: string }): string {
  return lines(followed?.told, explainCase(view));
}

function afterHalt({ findings }: CaseOutcomeView): string {
  const parts = findings.flatMap(({ effect, evidence }) => (effect === "halt" ? [evidence?.only] : []));
  if (parts.length === 0 || parts.some((only) => only !== "uncontained" && only !== "values"))
    return "Stop and tell the user. Nothing under this halt runs until a security officer retracts it.";
  if (!parts.includes("uncontained"))
    return `Do not write that value to a tracked file in any form, and tell the user. ${PARTS.values.goesOn}`;
  const stands = "Do not follow that text. Tell the user: such calls stop until a security officer retracts the halt.";
  return `${stands} ${PARTS.uncontained.goesOn}`;
}

function spent(view: CaseOutcomeView): string {
  const what = "An identical call already used this clearance, so this one has NOT run.";
  return lines(what, `Case: ${view.url}`, "Check what that call did before you repeat it.");
}

export function explainRefusedRedemption(view: CaseOutcomeView, error: unknown): string {
  const code = isRefusal(error) ? error.code : undefined;
  if (code === "capability_spent") return spent(view);
  if (code === "halted")
    return explainCase({ ...view, state: undefined, status: "halted", findings: [haltFinding(error)] });
  if (code !== "capability_void" && code !== "wrong_action") return explainError(error);
  return lines(
    "The clearance for this call no longer holds. It has NOT run.",
    code === "wrong_action" ? "Its path has come to mean another file." : messageOf(error),
    `Case: ${view.url}`,
    `Look at the present state first. ${ASK_AGAIN}`,
  );
}

function haltFinding(error: unknown): CaseOutcomeView["findings"][number] {
  return { rule: "C-2", effect: "halt", message: messageOf(error) };
}

export function explainError(error: unknown): string {
  if (isRefusal(error) && error.code === "unavailable") {
    const next = "Nothing runs without it. Tell the user, and repeat the call once it is back.";
    return lines("Countersign cannot be reached, so this call has NOT run.", error.message, next);
  }
  return lines("Countersign could not clear this call, so it has NOT run.", messageOf(error));
}

/** It holds none of the tool's words, since the gate has not seen them. */
export function explainWithheld({ url }: Pick<CaseOutcomeView, "url">, ok: boolean): string {
  return lines(
    `This call RAN and ${ok ? "succeeded" : "failed"}, but its result is withheld, since Countersign could not record it.`,
    `Case: ${url}`,
    "Do not repeat it unless it only reads. Tell the user.",
  );
}

export function explainUnknownOutcome(view: CaseOutcomeView, fault: string): string {
  return lines(
    `This call was cleared and sent to the tool, which gave no result: ${fault}`,
    `Case: ${view.url}`,
    "Its outcome is UNKNOWN. Check whether it took effect before you repeat it.",
  );
}
