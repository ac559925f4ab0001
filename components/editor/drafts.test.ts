import { expect, it, onTestFinished, vi } from "vitest";
import { forgetDrafts, OWN_LINK } from "@/components/ui/storage";
import { AMENDMENT, openDraft } from "./drafts";

it("leaves nothing of a draft in storage once they are forgotten", () => {
  const kept = new Map([[OWN_LINK, "#payroll"]]);
  vi.stubGlobal("localStorage", { getItem: (key) => kept.get(key) ?? null, setItem: kept.set.bind(kept) });
  onTestFinished(() => void vi.unstubAllGlobals());
  for (const name of ["payroll-old", "payroll-new"]) openDraft(AMENDMENT, `pack: ${name}`, () => undefined);
  const found = () => [...kept.values()].join().match(/pack: payroll|#payroll/g) ?? [];
  expect(found()).toHaveLength(3);
  forgetDrafts();
  expect(found()).toEqual([]);
});
