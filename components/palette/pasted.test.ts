import { expect, it } from "vitest";
import { newId } from "@/server/ids";
import { pastedIn } from "./pasted";

it.each(["case", "run", "halt"] as const)("finds the id of a %s however it was copied", (kind) => {
  const id = newId(kind);
  const copies = [id, ` ${id}\n`, id.toUpperCase(), `https://gate.example/${kind}s/${id}?at=3#court`, `See "${id}".`];
  for (const text of copies) expect(pastedIn(text), text).toEqual({ kind, id });
});

it.each(["#42", "entry 42", "Entry #42"])("reads %s as an entry", (text) => {
  expect(pastedIn(text)).toEqual({ kind: "entry", id: "42" });
});

it.each(["", "42", "run_command", "case_", `show${newId("case")}`, "https://evil.example/"])(
  "leaves %j to search",
  (text) => {
    expect(pastedIn(text)).toBeUndefined();
  },
);
