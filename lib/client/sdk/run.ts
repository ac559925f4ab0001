import { randomHex } from "@/lib/base/bytes";
import { AgentRun, type Send } from "../agent-run";
import { piecesOf } from "../pieces";
import { Outbox } from "./content";
import { guardOf } from "./guard";
import type { Run, RunOptions } from "./types";

export async function openRun(
  send: Send,
  timeoutSeconds: number,
  instruction: string,
  options: RunOptions,
): Promise<Run> {
  const { name = `sdk ${randomHex(16)}`, cwd, roots } = options;
  const { id } = await send("openRun", { body: { instruction, name, cwd, roots } });
  const outbox = new Outbox();
  const run = new AgentRun(send, id, outbox);
  return {
    id,
    guard: guardOf({ run, outbox, timeoutSeconds, isNamed: options.name !== undefined }, options),
    async instruct(words) {
      for (const text of piecesOf(requireText(words, "An instruction"))) outbox.keep({ type: "instruction", text });
      await run.catchUp();
    },
    async observe(content, source) {
      outbox.keepContent(content, requireText(source, "The source of what was read"));
      await run.catchUp();
    },
    flush: () => run.catchUp(),
  };
}

/** A notice that the gate can never take would block the run for good. */
function requireText(value: unknown, what: string): string {
  if (typeof value !== "string") throw new TypeError(`${what} must be a string.`);
  return value.toWellFormed();
}
