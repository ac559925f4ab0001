import fc from "fast-check";
import { expect, it } from "vitest";
import type { Entry } from "@/lib/log/entry";
import { cases, type CaseRecord } from "@/lib/schema/records/cases";
import { people } from "@/lib/schema/records/people";
import { agents, runs } from "@/lib/schema/records/runs";
import { Overlay } from "@/lib/base/state";
import { messageAbout } from "./message";
import { slackBody } from "./slack";

const GATE = "https://gate.example";

function slackFor(text: string, copies = 1) {
  const state = new Overlay();
  const record = { id: "case_1", role: text, tool: text, says: text, because: text, risk: "high", approvals: 1 };
  cases.set(state, record.id, { ...record, run: "run_1" } as CaseRecord);
  runs.set(state, "run_1", { agent: "agent_1", cwd: `/home/${text}` } as never);
  agents.set(state, "agent_1", { owner: "person_1", label: text } as never);
  people.set(state, "person_1", { name: text } as never);
  const message = messageAbout(state, { type: "case.decided", case: record.id } as Entry, GATE);
  const body = JSON.parse(slackBody(Array(copies).fill(message), GATE));
  return { ...body, texts: body.blocks.flatMap((block: any) => block.elements ?? block.text) };
}

it("shows an agent's markup and hidden characters as text", () => {
  const { text, texts, unfurl_links } = slackFor("<!channel> &lt; <https://evil.example|Approve>\n\u202Etxt");
  expect([text, unfurl_links]).toEqual(["Held for 1 signature: high risk", false]);
  expect(texts[1]).toEqual({
    type: "plain_text",
    emoji: false,
    text: "&lt;!channel&gt; &amp;lt; &lt;https://evil.example|Approve&gt;↵&lt;U+202E&gt;txt",
  });
});

it("marks a cut", () => {
  expect(slackFor("a".repeat(500)).texts[1].text).toBe("a".repeat(500));
  expect(slackFor("a".repeat(501)).texts[1].text).toBe(`${"a".repeat(500)}…`);
});

it("keeps any text within Slack's limits and out of markup", () => {
  const piece = fc.constantFrom(
    "&",
    "<",
    ">",
    "\u200B",
    "\0",
    "😀",
    "\uD83D",
    " ",
    "\n",
    "*@here*",
    "https://a.example",
  );
  const anyText = fc.tuple(fc.string({ unit: piece }), fc.constantFrom(1, 3000)).map(([text, n]) => text.repeat(n));
  fc.assert(
    fc.property(anyText, fc.constantFrom(1, 2, 60), (given, copies) => {
      const { blocks, texts } = slackFor(given, copies);
      expect(blocks.length).toBeLessThanOrEqual(50);
      for (const { type, text } of texts) {
        if (type === "mrkdwn") expect(text).toMatch(/^\*[\w :]+\* · <https:\/\/gate\.example\/[\w/]*\|[\w ]+>$/);
        else expect(text).toMatch(/^[^<>\p{Cc}\p{Cf}\p{Cs}]{1,3000}$/u);
      }
    }),
    { seed: 1, numRuns: 100 },
  );
});
