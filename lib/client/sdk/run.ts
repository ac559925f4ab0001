import { randomHex } from "@/lib/encoding/bytes";
import { runView } from "../views";
import { guardOf } from "./guard";
import type { Line } from "./line";
import { Outbox } from "./outbox";
import type { Run, RunOptions } from "./types";

export async function openRun(line: Line, instruction: string, options: RunOptions): Promise<Run> {
  // With a name, a request that is sent again finds the run that the first one opened.
  const { name = `sdk ${randomHex(16)}`, cwd, roots } = options;
  const body = { instruction, name, cwd, roots };
  const { id } = await line.insist(runView, (client, signal) => client.call("openRun", { body, signal }));
  const outbox = new Outbox(line, id);
  return {
    id,
    guard: guardOf({ line, run: id, outbox }, options),
    async instruct(text) {
      outbox.instruction(requireText(text, "An instruction"));
      await outbox.flush();
    },
    async observe(content, source) {
      outbox.observation(content, requireText(source, "The source of what was read"));
      await outbox.flush();
    },
    flush: () => outbox.flush(),
  };
}

/** A letter that the gate can never take would block the run for good. */
function requireText(value: unknown, what: string): string {
  if (typeof value !== "string") throw new TypeError(`${what} must be a string.`);
  return value.toWellFormed();
}
