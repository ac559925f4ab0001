import { expect, it } from "vitest";
import { releases } from "@/test/releases/releases";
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
  expect(await faultIn(textOf(relink(edited)))).toEqual(["checkpoint", 9]);
  const signed = await sample.signAgain(relink(edited));
  expect(await faultIn(signed)).toBeNull();
  expect(await faultIn(signed, sample.checkpoint)).toEqual(["since", 9]);
});

it("has an edited call caught, even once it is signed again", async () => {
  const edited = edit(copy, 9, draftOf(copy.blocks[9]).replace('"amount": 420', '"amount": 4200'));
  expect(await faultIn(textOf(edited))).toEqual(["checkpoint", 9]);
  expect(await faultIn(await sample.signAgain(edited))).toEqual(["decisions", 9]);
});

it.each(releases)("copies and edits a bundle of $version", async ({ text }) => {
  const old = readCopy(text("bundles/whole.jsonl"));
  expect(textOf(relink(old))).toBe(text("bundles/whole.jsonl"));
  const edited = edit(old, 1, draftOf(old.blocks[1]).replace("pack:", "pack: "));
  expect(await faultIn(textOf(edited))).toEqual(["chain", 2]);
});

it("refuses what is no edit", () => {
  expect(() => edit(copy, 5, draftOf(copy.blocks[5]))).toThrow("Nothing was changed");
  expect(() => edit(copy, 5, "{")).toThrow("no longer an entry");
  expect(() => readCopy("hello\n")).toThrow("holds no entry");
});
