import { expect, test } from "vitest";
import { hrefOf, readAddress } from "./address";
import { editIn, fragmentOf } from "./pack-link";

test("a view survives its URL, which counts steps from 1", () => {
  const view = { ...readAddress(""), demo: "a&b", variant: "twin", step: 0, lane: "direct", present: true } as const;
  expect(hrefOf(view)).toBe("/lab?demo=a%26b&variant=twin&step=1&lane=direct&present=1");
  expect(readAddress(hrefOf(view).replace("/lab", ""))).toEqual(view);
});

test.each(["step=0", "step=-1", "step=1.5", "run=x", "lane=other", "variant=other"])("%s is ignored", (query) => {
  expect(hrefOf(readAddress(query))).toBe("/lab");
});

test("an edited pack survives its fragment", async () => {
  const text = "pack: payments\nabout: Größe ≤ 5 €\n";
  expect(await editIn(await fragmentOf("payments", text), 1000)).toEqual({ pack: "payments", text });
});

test("a fragment that is cut off, or unpacks to too much, is refused", async () => {
  const fragment = await fragmentOf("payments", "x".repeat(2000));
  await expect(editIn(fragment.slice(0, -8), 5000)).rejects.toThrow("cut off or too long");
  await expect(editIn(fragment, 1000)).rejects.toThrow("cut off or too long");
});
