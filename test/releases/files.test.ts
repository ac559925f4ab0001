import { readdirSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { accessOf } from "@/cli/hook/options";
import { readConnection } from "@/cli/connect/connection";
import { Constitution } from "@/lib/policy/constitution";
import { loadPack } from "@/lib/policy/pack";
import { CORE_VERSION } from "@/lib/schema/evidence";
import { verify } from "../bundles";
import { scratchFolder } from "../scratch-folder";
import { releases } from "./releases";

describe.each(releases)("the files of $version", ({ at, text, json }) => {
  const { vkey, owner, agentKey, core, reports } = json("release.json");
  const trust = { vkey, owner, since: text("checkpoints/early.txt") };

  it.each(readdirSync(at("bundles")))("verifies %s as fully as that release did", async (name) => {
    const { failure, checks, apart, ...counts } = await verify(text(`bundles/${name}`), trust);
    expect(failure).toBeUndefined();
    expect(counts).toMatchObject(reports[name].counts);
    // A case that today's core does not decide again is a fault, unless CORE_VERSION was raised to say so.
    const expected = core === CORE_VERSION ? ["other-analyser", "unconfirmed"] : ["other-core"];
    const listed = apart.filter(({ kind }) => !expected.includes(kind));
    expect(listed.map(({ kind, cases }) => ({ kind, cases }))).toEqual(reports[name].apart);
    const proven = checks.filter((check) => check.proven !== false).map((check) => check.name);
    const owed = reports[name].proven.filter((check) => check !== "decisions" || core === CORE_VERSION);
    expect(proven).toEqual(expect.arrayContaining(owed));
  });

  it("refuses its bundle with a word changed", async () => {
    const altered = text("bundles/whole.jsonl").replace("Not this one.", "Not that one.");
    expect((await verify(altered, trust)).checks).toMatchObject([{ name: "blobs", ok: false }]);
  });

  it.each(readdirSync(at("packs")))("compiles %s", (file) => {
    const load = (name: string) => loadPack(text(`packs/${name}.yaml`), name);
    const withLinked = (one) => [...[...one.source.uses, ...one.source.usedBy].map(load).flatMap(withLinked), one];
    const pack = load(file.replace(".yaml", ""));
    const { roles } = new Constitution(withLinked(pack));
    expect([...roles.values()].filter((role) => role.pack === pack)).not.toEqual([]);
  });

  it.each(["", "\uFEFF"])("reads the key file of a connected coding agent, also once edited: %#", async (mark) => {
    const keyFile = `${scratchFolder({ "key.json": mark + text("keys/hook/key.json") })}/key.json`;
    expect(accessOf({ keyFile }).key).toBe(agentKey);
    expect(await readConnection({ keyFile })).toMatchObject({ key: agentKey, role: "clerk" });
  });
});
