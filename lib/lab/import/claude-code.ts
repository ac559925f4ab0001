import type { Json, JsonObject } from "@/lib/base/json";
import { clip } from "@/lib/base/text";
import { answersInClaudeCode, answersItself } from "./answers";
import { hasResults, readBlocks } from "./anthropic";
import { Unreadable } from "./fault";
import { otherAuthor, Recording, type Context, type Importer } from "./recording";
import { fieldsOf, idOf, stringOf, textOf } from "./values";

const LINE_TYPES = /^(user|assistant|system|attachment|summary|file-history-snapshot|queue-operation)$/;

export function isClaudeCodeLine(record: JsonObject): boolean {
  return typeof record.type === "string" && ("sessionId" in record || LINE_TYPES.test(record.type));
}

/**
 * A session is one run, in the order written. That keeps its subagents' calls, and those on a branch that was
 * later rewound: they ran, and a hook would have seen them in the same session.
 */
export function claudeCodeImporter({ id, warn }: Context): Importer {
  const run = new Recording(id, "claude-code", warn);
  let session: string | undefined;
  return {
    add(line): void {
      if (typeof line.type !== "string") throw new Unreadable('A line of a Claude Code transcript needs a "type".');
      session ??= idOf(
        line.isSidechain === true ? (line.agentId ?? line.sessionId) : (line.sessionId ?? line.session_id),
      );
      run.isFork ||=
        "forkedFrom" in line || (line.isSidechain !== true && (idOf(line.sessionId) ?? session) !== session);
      run.workIn(line.cwd);
      run.at(line.timestamp);
      if (line.type === "attachment") return readAttachment(run, line);
      if (line.type !== "user" && line.type !== "assistant") {
        if (!LINE_TYPES.test(line.type) && "role" in fieldsOf(line.message))
          run.warn(`Lines of the unknown type "${clip(line.type, 60)}" hold messages, and were left out.`);
        // A stream's pieces come again as a whole message.
        else if (line.type !== "stream_event") run.passOver(line);
        return;
      }
      const content = stringOf(line.message) ?? fieldsOf(line.message).content;
      if (content === undefined) throw new Unreadable(`This ${line.type} line has no "message.content".`);
      run.onBranch(line.gitBranch);
      const { closing } = run;
      const answers = line.type === "user" && line.isSidechain !== true ? answersIn(run, line, content) : [];
      // Claude Code gives a person's words a line of their own.
      readBlocks(run, line.type, content, otherAuthor(line) ?? (hasResults(content) ? "tool result" : undefined));
      for (const answer of answers) run.answered(answer);
      // No person reads what a subagent says.
      if (line.isSidechain === true) run.closing = closing;
    },
    claims: (line) => "parentUuid" in line,
    // A resumed session has a new id too, but its first line has a parent.
    endsBefore: ({ type, sessionId, parentUuid, isSidechain }) =>
      type === "user" &&
      parentUuid === null &&
      isSidechain !== true &&
      run.steps.length > 0 &&
      (idOf(sessionId) ?? session) !== session,
    finish: () => [{ ...run.finish(), id: session ?? id }],
  };
}

function answersIn(run: Recording, { toolUseResult }: JsonObject, content: Json): string[] {
  return (Array.isArray(content) ? content : []).map(fieldsOf).flatMap((block) => {
    const call = block.type === "tool_result" && block.is_error !== true ? run.awaiting(block.tool_use_id) : undefined;
    if (call?.type !== "call" || answersItself(call.tool, call.args)) return [];
    return answersInClaudeCode(call.tool, call.args, toolUseResult ?? resultIn(textOf(block.content), call.args));
  });
}

/** Where a line has no `toolUseResult`, the same from what the model was told. */
function resultIn(told: string, { plan = null, questions }: JsonObject): JsonObject {
  if (told.startsWith("User has approved your plan")) return { plan };
  // The agent wrote the questions and their options, and could have put what looks like an answer into one.
  if (!told.startsWith("User has answered") || JSON.stringify(questions ?? null).includes('\\"=')) return {};
  const answers = (Array.isArray(questions) ? questions : []).flatMap((one): [string, string][] => {
    const question = stringOf(fieldsOf(one).question) ?? "";
    const answer = /^([^]*?)"(?:, "|\. | user notes|$)/.exec(told.split(`"${question}"="`)[1] ?? "")?.[1];
    return answer === undefined ? [] : [[question, answer]];
  });
  return { answers: Object.fromEntries(answers) };
}

function readAttachment(run: Recording, line: JsonObject): void {
  const { type, ...attachment } = fieldsOf(line.attachment);
  if (type !== "queued_command") return run.content(textOf(attachment), stringOf(type) ?? "attachment");
  // Older versions record no origin, only the mode in which the text was typed.
  const kind = stringOf(fieldsOf(attachment.origin).kind) ?? (attachment.commandMode === "prompt" ? "human" : "queue");
  const source = kind === "human" ? otherAuthor({ ...attachment, ...line }) : kind;
  readBlocks(run, "user", attachment.prompt, source);
}
