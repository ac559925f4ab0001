import { expect, it } from "vitest";
import { Recorder } from "@/lib/base/recorder";
import { Overlay } from "@/lib/base/state";
import { summariesOf, textsReadBy } from "@/lib/schema/records/memory";
import { indexContent } from "./indexing";
import { prepare, withPrepared } from "./prepared";
import { ReadContent } from "./read-content";
import { foundInContent } from "./search";
import { hashOf } from "./sections";

const run = "run";

function afterReading(texts: string[]) {
  const state = new Overlay();
  texts.forEach((text, seq) => indexContent(state, { run, seq, source: "a page", text }));
  function find(key: string) {
    const recorder = new Recorder(state);
    const passage = foundInContent({ state: new ReadContent(recorder, run), run }, { kind: "word", key });
    return { seq: passage?.seq, reads: recorder.reads.length };
  }
  return { state, find };
}

it("finds where each word of a long run was first read, in a few reads", () => {
  const { find } = afterReading(Array.from({ length: 16_600 }, (_, seq) => `Item w${seq}x follows w${seq - 1}x.`));
  for (const seq of [0, 127, 128, 16_383, 16_384, 16_511, 16_512, 16_599]) {
    expect(find(`w${seq}x`).seq).toBe(seq);
    expect(find(`w${seq}x`).reads).toBeLessThan(500);
  }
  expect(find("unread").seq).toBeUndefined();
});

it("looks inside a group that has too many terms for a summary", () => {
  const text = (seq: number) => Array.from({ length: 300 }, (_, at) => `w${seq}x${at}`).join(" ");
  const { state, find } = afterReading(Array.from({ length: 129 }, (_, seq) => text(seq)));
  expect(summariesOf(run).get(state, "1.0")).toBe(true);
  expect(find("w17x299").seq).toBe(17);
});

it("lets no word with the same hash hide another, or pass for it", () => {
  const byHash = new Map<string, string>();
  let word = "";
  for (let n = 0; !byHash.has(hashOf((word = `w${(n * 2654435761).toString(36)}0`))); n++)
    byHash.set(hashOf(word), word);
  const twins = Array.from({ length: 5 }, () => byHash.get(hashOf(word)) ?? "");
  expect(afterReading(twins).find(word).seq).toBeUndefined();
  expect(afterReading([...twins, word]).find(word).seq).toBe(5);
});

it("fails where a text is missing, and does not take its words for unread", () => {
  const { state, find } = afterReading(["Write to Eve."]);
  textsReadBy(run).clear(state);
  expect(() => find("eve")).toThrow("is missing");
});

it("gives each entry its own passages where several take in one text at the same time", async () => {
  const text = "Write to Eve.";
  const seqs = await withPrepared(prepare(text, "content"), async () =>
    [[text], ["Hello.", text]].map((texts) => afterReading(texts).find("eve").seq),
  );
  expect(seqs).toEqual([0, 1]);
});
