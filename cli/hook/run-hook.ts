import { writeSync } from "node:fs";
import { messageOf, Refusal } from "@/lib/base/errors";
import { isJsonObject, type JsonObject } from "@/lib/base/json";
import { clip, visible } from "@/lib/base/text";
import { contentNotices, type Notice } from "@/lib/client/agent-run";
import { explainError, explainFollowed } from "@/lib/client/explanations";
import { answerTo, offerIn } from "@/lib/lab/import/answers";
import { CLIENT_NAMES, CLIENTS, dialectOf, GRACE_SECONDS, type ClientName } from "./clients";
import { SessionCopies } from "./copies";
import type { HookEvent } from "./event";
import { Journal } from "./journal";
import { noticesOfPrompt, noticesOfResult, noticesOfWithheld } from "./notices";
import { accessOf, keyOf, optionsOf, sessionsFolder } from "./options";
import { relayOf, relayTo } from "./relay";
import { Session } from "./session";
import { Subagents } from "./subagents";

const MAX_INPUT_BYTES = 256 * 1024 * 1024;
const MAX_REASON_CHARS = 6000;
const RESEND = "A command was still open, so Countersign cannot tell this prompt from a script's. Send it again.";

/**
 * `countersign hook CLIENT …`. It answers once and ends the process. Most clients run the tool when a hook crashes or
 * overruns, so every way out but a redeemed capability leads through `fail`.
 */
export function runHook([name = "", ...words]: string[]): void {
  if (!CLIENT_NAMES.includes(name as ClientName)) {
    end(undefined, `Name a client: ${CLIENT_NAMES.join(", ")}.`, 2);
  }
  let client = CLIENTS[name as ClientName];
  const deny = (reason: string): never => end(client.deny(shortened(reason)));
  let fail = (error: unknown): void => deny(explainError(error));
  process.on("uncaughtException", (error) => fail(error));
  for (const signal of ["SIGTERM", "SIGINT", "SIGHUP"]) {
    process.on(signal, () => fail(new Error(`The hook was stopped by ${signal}.`)));
  }

  async function answer(): Promise<never> {
    const options = optionsOf(words);
    const wait = options.wait ?? client.wait;
    const watch = (seconds: number): NodeJS.Timeout =>
      setTimeout(
        () => fail(new Refusal("unavailable", `The hook had no answer within ${seconds} seconds.`)),
        (seconds - process.uptime()) * 1000,
      );
    watch(wait + GRACE_SECONDS);
    const input = await readInput();
    client = dialectOf(client, input);
    const relay = relayOf(options);
    if (relay) {
      const { stdout, stderr, code } = await relayTo(relay, name, options, JSON.stringify(input));
      writeAll(1, stdout);
      return end(undefined, stderr.trim(), code);
    }
    const event = client.read(input);
    if (event.type === "idle") return end(undefined);

    if (client.splitsSessions) event.scene = new Subagents(sessionsFolder(options), name).sceneOf(event);
    if (event.type === "subagent") return end(event.ended ? undefined : client.pass?.("subagent"));
    // Only the client speaks for the operator. The variable can take that away, and never give it.
    const sender = process.env.COUNTERSIGN_SENDER ?? "client";
    if (sender !== "client") {
      if (event.type === "prompt" && sender === "unsure" && client.blockPrompt) return end(client.blockPrompt(RESEND));
      if (event.type === "prompt") event.scene.subagent ??= "a script";
      else if (event.type === "result") event.answers = [];
      else if (event.type === "closing") event.text = "";
    }

    const run = `${name} ${event.scene.session}`;
    const journal = new Journal(sessionsFolder(options), run, () => keyOf(options));
    const copies = new SessionCopies(options, run, journal, event.type === "call" ? wait : 0);
    const open = (): Session => new Session(accessOf(options), run, event.scene, journal, copies);
    if (event.type === "closing") {
      fail = () => end(undefined);
      watch(GRACE_SECONDS);
      await journal.offer(offerIn(event.text));
      if (await copies.finishTurn()) await open().catchUp();
      return end(undefined);
    }
    if (event.type === "call" || (event.type === "read" && !journal.isExpected(event.call))) {
      if (event.scene.unplaced) {
        const { requireUnguarded } = await import("@/cli/hook/unplaced");
        requireUnguarded(event.call, event.scene.cwd, options.keyFile);
      }
      const session = open();
      fail = (error) => deny(session.held ? explainFollowed(session.held, session.followed) : explainError(error));
      const rewrite = event.type === "call" ? client.rewrite?.(input) : undefined;
      const view = await session.clear(event.call, { deadline: wait, input, correctable: rewrite !== undefined });
      const { followed } = session;
      if (view.redeemed !== true) return deny(explainFollowed(view, followed));
      if (followed && rewrite) return end(rewrite(followed.args));
      if (event.type === "call") return end(client.pass?.("call"));
    }

    watch(GRACE_SECONDS);
    let unkept: Notice[] | undefined = undefined;
    let warning: string | undefined = undefined;
    const pass = (note?: string): never => {
      const told = event.type === "result" && warning ? client.tell(warning, event.ok) : undefined;
      return end(told?.output ?? client.pass?.(event.type), note, told?.code);
    };
    fail = (error) => {
      const what = `Countersign has not recorded this ${event.type}. ${messageOf(error)}`;
      if (unkept?.length === 0) pass(`${what} It is kept, and no call runs until it is recorded.`);
      else if (event.type === "prompt" && client.blockPrompt) end(client.blockPrompt(what));
      else end(undefined, [what, warning].join("\n").trim(), 2);
    };
    // What was read goes on disk first, since looking at the files can take long enough to be cut short.
    await journal.prepare(event.type === "prompt" ? undefined : event.call);
    const notices = noticesOf(event, journal);
    unkept = notices.filter((notice) => !succeeds(() => journal.keep(notice)));
    const [receipt] = notices;
    if (event.type === "prompt" && event.scene.subagent === undefined) await copies.finishTurn();
    else if (receipt?.type === "receipt") {
      warning = journal.correctionOf(receipt.case);
      const { changes, warning: told } = (await copies.finish(receipt.case)) ?? {};
      warning = [warning, told].filter(Boolean).join("\n\n");
      if (unkept.includes(receipt)) receipt.changes = changes;
      else if (changes) succeeds(() => journal.replace(receipt, { ...receipt, changes }));
    }
    await open().catchUp(unkept);
    return pass();
  }
  answer().catch((error: unknown) => fail(error));
}

function succeeds(work: () => void): boolean {
  try {
    work();
    return true;
  } catch {
    return false;
  }
}

function noticesOf(event: Extract<HookEvent, { type: "prompt" | "read" | "result" }>, journal: Journal): Notice[] {
  if (event.type === "read") return noticesOfResult(journal.claim(event.call), event.call.tool, true, event.text);
  if (event.type === "result" && event.withheld)
    return noticesOfWithheld(journal.claim(event.call), event.call.tool, event.withheld, event.result);
  if (event.type === "prompt" && journal.wasScheduled(event.text))
    return contentNotices(event.text, "a prompt that the agent scheduled");
  const notices =
    event.type === "prompt"
      ? noticesOfPrompt(event.text, event.scene)
      : noticesOfResult(journal.claim(event.call), event.call.tool, event.ok, event.result);
  return [...notices, ...answersIn(event, notices, journal).map((text): Notice => ({ type: "instruction", text }))];
}

/** What the operator asked for by answering the agent. A question counts only if the gate saw it being asked. */
function answersIn(
  event: Extract<HookEvent, { type: "prompt" | "result" }>,
  notices: Notice[],
  journal: Journal,
): string[] {
  if (event.type === "result") return notices[0]?.type === "receipt" ? (event.answers ?? []) : [];
  const reply = notices.flatMap((notice) => (notice.type === "instruction" ? notice.text : [])).join("\n");
  return [answerTo(journal.takeOffer(), reply) ?? []].flat();
}

async function readInput(): Promise<JsonObject> {
  const chunks: Buffer[] = [];
  let size = 0;
  await new Promise((resolve, reject) => {
    process.stdin.on("end", resolve).on("error", reject);
    process.stdin.on("data", (chunk: Buffer) => {
      if ((size += chunk.length) <= MAX_INPUT_BYTES) chunks.push(chunk);
      else reject(new Error("The hook's input is over 256 MiB."));
    });
  });
  try {
    const input: unknown = JSON.parse(new TextDecoder().decode(Buffer.concat(chunks)));
    if (isJsonObject(input)) return input;
  } catch {
    // The parser's own message would quote the input.
  }
  throw new Error("The hook's input is not a JSON object.");
}

/** The link and what to do come last, so a long reason is cut in the middle. */
function shortened(reason: string): string {
  const text = visible(reason);
  if (text.length <= MAX_REASON_CHARS) return text;
  return `${clip(text, MAX_REASON_CHARS - 1000)}\n${text.slice(-1000).toWellFormed()}`;
}

/** A pipe may take only part of a long answer, such as a corrected file's text, and half an answer is none. */
function writeAll(file: number, text: string): void {
  for (let rest = Buffer.from(text); rest.length > 0;) {
    try {
      rest = rest.subarray(writeSync(file, rest));
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== "EAGAIN") throw error;
    }
  }
}

function end(output: JsonObject | undefined, warning?: string, code = 0): never {
  try {
    if (output) writeAll(1, `${JSON.stringify(output)}\n`);
    if (warning) writeSync(2, `${visible(warning)}\n`);
  } catch {
    process.exit(2);
  }
  process.exit(code);
}
