import { expect, it } from "vitest";
import { joinLink } from "@/lib/client/signing";
import { codeIn } from "./code";

it.each(["4f2a", "a b+c&d=e", "100%", "é#x"])("reads %s back from its link", (code) => {
  expect(codeIn(` ${joinLink("http://localhost:3000", code)}\n`)).toBe(code);
});

it("takes a bare code as it is, and survives a link that was cut short", () => {
  expect(codeIn(" 50%25 ")).toBe("50%25");
  expect(codeIn("#ab%2")).toBe("ab%2");
});
