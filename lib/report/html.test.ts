import { expect, it } from "vitest";
import { said } from "./html";

it("keeps the parts of a command in order around right-to-left names", () => {
  const [from, to] = ["אחד", "שתיים"];
  expect(said(`cat ${from} > ${to}`).source).toBe(
    `<bdi dir="ltr">cat <bdi dir="rtl">${from}</bdi> &#62; <bdi dir="rtl">${to}</bdi></bdi>`,
  );
});
