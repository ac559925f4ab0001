import { count } from "@/lib/base/text";
import type { Message } from "./message";
import { wordingOf } from "./wording";

type Text = { type: "plain_text"; text: string; emoji: false } | { type: "mrkdwn"; text: string; verbatim: true };
type Block = { type: "section"; text: Text } | { type: "context"; elements: Text[] };

const LISTED_IN_A_SUMMARY = 5;
const COUNTED = {
  "halt.issued": "new halt",
  "case.held": "new hold",
  "case.escalated": "escalation",
  "case.reminded": "reminder",
  "case.expired": "expired hold",
};

const escape = (text: string): string => text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");
const plain = (text: string): Text => ({ type: "plain_text", text: escape(text), emoji: false });
const section = (text: Text): Block => ({ type: "section", text });

function heading(headline: string, url: string, link: string): Block {
  return section({ type: "mrkdwn", text: `*${headline}* · <${escape(url)}|${link}>`, verbatim: true });
}

function blocksOf(message: Message): Block[] {
  const { headline, link, whose, what, details } = wordingOf(message);
  return [
    heading(headline, message.data.url, link),
    // Slack refuses a whole message for one empty text.
    ...(what.trim() ? [section(plain(what))] : []),
    { type: "context", elements: [whose, ...details].filter((text) => text.trim()).map(plain) },
  ];
}

function summaryOf(messages: Message[], publicUrl: string): { text: string; blocks: Block[] } {
  const halts = messages.filter(({ type }) => type === "halt.issued");
  const others = messages.filter(({ type }) => type !== "halt.issued");
  const counts = Object.entries(COUNTED).map(([type, noun]) => {
    const amount = messages.filter((message) => message.type === type).length;
    return amount && count(amount, noun);
  });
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
