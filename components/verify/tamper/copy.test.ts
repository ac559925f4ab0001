import { expect, it } from "vitest";
import { runJob } from "../job";
import { draftOf, edit, readCopy, relink, textOf } from "./copy";
import { makeSample } from "./sample";

const sample = await makeSample();
const copy = readCopy(sample.text);

async function faultIn(text: string, since?: string) {
  const { report } = await runJob({ source: new Blob([text]), trust: { since }, keep: false }, "", () => undefined);
  return report.ok ? null : [report.checks[0].name, report.failure.seq];
}

it("copies a sample that verifies, byte for byte", async () => {
  expect(await faultIn(sample.text)).toBeNull();
  expect(textOf(copy)).toBe(sample.text);
  expect(textOf(relink(copy))).toBe(sample.text);
});

it("has each step of a forgery caught by another check", async () => {
  const edited = edit(copy, 5, draftOf(copy.blocks[5]).replace("420", "4200"));
  expect(await faultIn(textOf(edited))).toEqual(["chain", 6]);
  expect(await faultIn(textOf(relink(edited)))).toEqual(["checkpoint", 8]);
  const signed = await sample.signAgain(relink(edited));
  expect(await faultIn(signed)).toBeNull();
  expect(await faultIn(signed, sample.checkpoint)).toEqual(["since", 8]);
});

it("refuses what is no edit", () => {
  expect(() => edit(copy, 5, draftOf(copy.blocks[5]))).toThrow("Nothing was changed");
  expect(() => edit(copy, 5, "{")).toThrow("no longer an entry");
  expect(() => readCopy("hello\n")).toThrow("holds no entry");
});
