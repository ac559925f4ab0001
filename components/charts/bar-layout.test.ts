import { expect, it } from "vitest";
import { layOut } from "./bar-layout";

it("gives a day that has only begun a whole bar", () => {
  const edges = ["01T23:00", "02T00:00", "03T00:00", "04T00:00", "04T00:05"].map((time) => `2030-01-${time}:00Z`);
  const { x, lefts } = layOut(edges.slice(1).map((to, index) => ({ from: edges[index], to })));
  expect(lefts).toEqual([0, 25, 50, 75]);
  expect(x(new Date(edges[3]))).toBe(75);
});
