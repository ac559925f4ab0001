import { count } from "@/lib/base/text";
import { describeAgent } from "@/lib/client/case-wording";
import type { CaseMessage, Message, Whose } from "./message";

/** `headline` and `link` are our own words. The rest may be an agent's. */
type Wording = { headline: string; link: string; whose: string; what: string; details: string[] };

const groups = new Intl.ListFormat("en-GB");

function headlineOf({ type, data }: CaseMessage): string {
  switch (type) {
    case "case.held":
      return data.court?.state === "failed"
        ? "Held, and its hearing failed"
        : `Held for ${count(data.approvals, "signature")}`;
    case "case.reminded":
      return "Still waiting, with half its time gone";
    case "case.escalated":
      return "Escalated, since nobody has decided";
    case "case.expired":
      return "Expired, and did not run";
  }
}

const describeWhose = ({ owner, agentLabel, project }: Partial<Whose>): string =>
  owner ? describeAgent({ owner, agentLabel: agentLabel ?? "", project: project ?? null }) : "";

/** A message in words, for Slack and for a phone. */
export function wordingOf(message: Message): Wording {
  switch (message.type) {
    case "halt.issued": {
      const { data } = message;
      const { title = "" } = data;
      const agent = describeWhose(data);
      return {
        headline: data.scope.kind === "all" ? "Everything is halted" : "A halt was issued",
        link: "Open the halt",
        whose: title.includes(agent) ? title : agent,
        what: data.reason,
        details: [title.includes(agent) ? "" : title, `Stops ${data.stops}`],
      };
    }
    case "checkpoint":
      return { headline: "A checkpoint", link: "Open the ledger", whose: "", what: message.data.note, details: [] };
    case "test":
      return {
        headline: "A test from Countersign",
        link: "Open the settings",
        whose: "",
        what: "Holds and halts will appear here.",
        details: [`Sent by ${message.data.by}`],
      };
    default: {
      const { data } = message;
      return {
        headline: `${headlineOf(message)}: ${data.risk} risk${data.demo ? " (demo)" : ""}`,
        link: "Open the case",
        whose: describeWhose(data),
        what: data.says,
        details: [
          data.because ?? "",
          data.court?.upheld ? `The court upheld ${count(data.court.upheld, "objection")}` : "",
          data.escalatedTo?.length ? `Escalated to ${groups.format(data.escalatedTo)}` : "",
          `Role: ${data.role}`,
        ],
      };
    }
  }
}
