import { beforeAll, describe, expect, it } from "vitest";
import { scratchFolder } from "../scratch-folder";
import { commandsIn } from "./commands";
import { releases } from "./releases";

describe.each(releases)("a script written against $version", ({ at, json }) => {
  let run: Awaited<ReturnType<typeof commandsIn>>;
  beforeAll(async () => void (run = await commandsIn(at("."), scratchFolder())));

  it.concurrent.each(json("commands.json"))("gets exit code $exit and every field from $line", async (old) => {
    const { exit, fields } = await run(old.line);
    expect([exit, old.fields.filter((field) => !fields.includes(field))]).toEqual([old.exit, []]);
  });
});
