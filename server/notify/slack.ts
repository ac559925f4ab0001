import { count } from "@/lib/base/text";
import type { Message } from "./message";

type Text = { type: "plain_text"; text: string; emoji: false } | { type: "mrkdwn"; text: string; verbatim: true };
type Block = { type: "section"; text: Text } | { type: "context"; elements: Text[] };

/** `headline` and `link` are our own words. The rest may be an agent's. */
type Wording = { headline: string; link: string; what: string; details: string[] };

const LISTED_IN_A_SUMMARY = 5;

const escape = (text: string): string => text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");
const plain = (text: string): Text => ({ type: "plain_text", text: escape(text), emoji: false });
const section = (text: Text): Block => ({ type: "section", text });

function heading(headline: string, url: string, link: string): Block {
  return section({ type: "mrkdwn", text: `*${headline}* · <${escape(url)}|${link}>`, verbatim: true });
}

function wordingOf({ type, data }: Message): Wording {
  switch (type) {
    case "case.held": {
      const failed = data.court?.state === "failed";
      const held = failed ? "Held, and its hearing failed" : `Held for ${count(data.approvals, "signature")}`;
      return {
        headline: `${held}: ${data.risk} risk${data.demo ? " (demo)" : ""}`,
        link: "Open the case",
        what: data.says,
        details: [
          data.because ?? "",
          data.court?.upheld ? `The court upheld ${count(data.court.upheld, "objection")}` : "",
          `Role: ${data.role}`,
        ],
      };
    }
    case "halt.issued":
      return {
        headline: data.scope.kind === "all" ? "Everything is halted" : "A halt was issued",
        link: "Open the halt",
        what: data.reason,
        details: [data.title, `Stops ${data.stops}`],
      };
    case "checkpoint":
      return { headline: "A checkpoint", link: "Open the ledger", what: data.note, details: [] };
    case "test":
      return {
        headline: "A test from Countersign",
        link: "Open the settings",
        what: "Holds and halts will appear here.",
        details: [`Sent by ${data.by}`],
      };
  }
}

function blocksOf(message: Message): Block[] {
  const { headline, link, what, details } = wordingOf(message);
  return [
    heading(headline, message.data.url, link),
    // Slack refuses a whole message for one empty text.
    ...(what.trim() ? [section(plain(what))] : []),
    { type: "context", elements: details.filter((text) => text.trim()).map(plain) },
  ];
}

function summaryOf(messages: Message[], publicUrl: string): { text: string; blocks: Block[] } {
  const halts = messages.filter(({ type }) => type === "halt.issued");
  const others = messages.filter(({ type }) => type !== "halt.issued");
  const holds = others.filter(({ type }) => type === "case.held");
  const counts = [halts.length && count(halts.length, "new halt"), holds.length && count(holds.length, "new hold")];
  const text = counts.filter(Boolean).join(" and ") || count(messages.length, "message");
  const blocks = [heading(text, `${publicUrl}/`, "Open the inbox")];
  blocks.push(...[...halts, ...others].slice(0, LISTED_IN_A_SUMMARY).flatMap(blocksOf));
  if (messages.length > LISTED_IN_A_SUMMARY)
    blocks.push(section(plain(`…and ${messages.length - LISTED_IN_A_SUMMARY} more.`)));
  return { text, blocks };
}

/** One Slack message for all of `messages`. Slack reads the outer `text` as markup, so it holds only our words. */
export function slackBody(messages: Message[], publicUrl: string): string {
  const [only] = messages;
  const content =
    only && messages.length === 1
      ? { text: wordingOf(only).headline, blocks: blocksOf(only) }
      : summaryOf(messages, publicUrl);
  return JSON.stringify({ ...content, unfurl_links: false, unfurl_media: false });
}
