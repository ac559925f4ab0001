import { execFileSync } from "node:child_process";
import { expect, it } from "vitest";
import { mcpConfig, shellWord } from "./snippets";

it.each(["plain", "two words", "O'Brien", "$HOME `echo x` $(echo y)", "a;b", "~", "*", ""])(
  "keeps %j one word of text in a shell",
  (text) => {
    expect(execFileSync("sh", ["-c", `printf '[%s]' ${shellWord(text)}`], { encoding: "utf8" })).toBe(`[${text}]`);
  },
);

it("writes an MCP configuration that parses, whatever the folder is called", () => {
  const folder = 'C:\\My "files"';
  const { args, env } = JSON.parse(mcpConfig("http://localhost:3000", "csk_1", folder)).mcpServers.filesystem;
  expect(args.at(-1)).toBe(folder);
  expect(env).toEqual({ COUNTERSIGN_URL: "http://localhost:3000", COUNTERSIGN_KEY: "csk_1" });
});
