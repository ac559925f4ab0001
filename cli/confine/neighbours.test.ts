import { expect, it } from "vitest";
import { fewEnough } from "./neighbours";

const projects = Array.from({ length: 301 }, (_, at) => `/home/ada/code/p${at}/.env`);

it("hides the folder of many projects, but never one that the agent works in", () => {
  expect(fewEnough([...projects, "/home/ada/.env"], ["/home/ada/shop"])).toEqual(["/home/ada/.env", "/home/ada/code"]);
  expect(() => fewEnough(projects, ["/home/ada/code/shop"])).toThrow("301 keys and .env files");
});
