import type { Action } from "@/lib/schema/action";
import type { Json, JsonObject } from "@/lib/base/json";

/** Where an event comes from. `cwd` may move during a session; `roots` are the folders that the client has open. */
export type Scene = {
  session: string;
  cwd: string;
  roots: string[];
  subagent?: string;
  /** The session that started this one, where the client names it. */
  parent?: string;
  /** The command may start in another folder than `cwd`, and the client does not say. */
  unplaced?: true;
};

export type ToolCall = Action & { id?: string };

export type HookEvent =
  | { type: "prompt"; scene: Scene; text: string }
  | { type: "call"; scene: Scene; call: ToolCall }
  /**
   * `answers`: what the operator asked for, where the client's own tool put a question or a plan to them.
   * `withheld`: the file whose text the model got, where the result leaves that out.
   */
  | { type: "result"; scene: Scene; call: ToolCall; ok: boolean; result: Json; answers?: string[]; withheld?: string }
  /** A file's text, before the model has it. It is the result of `call`, which may not have been announced. */
  | { type: "read"; scene: Scene; call: ToolCall; text: string }
  /** A subagent starts or has ended. `call` is the id of the call that asked for it. */
  | { type: "subagent"; scene: Scene; ended: boolean; id?: string; call?: string; prompt: string }
  /** The agent's last message of a turn. */
  | { type: "closing"; scene: Scene; text: string }
  | { type: "idle" };

export type Stage = Exclude<HookEvent["type"], "idle">;

/** One client's dialect of hooks. */
export type HookClient = {
  /** Seconds that a held call waits unless told otherwise. With the grace, it is below the client's default timeout. */
  wait: number;
  read(input: JsonObject): HookEvent;
  /** A subagent has a session id of its own. */
  splitsSessions?: true;
  /** No objection. Undefined is silence, which leaves the client's own permission prompts alone. */
  pass?: (stage: Stage) => JsonObject;
  deny(reason: string): JsonObject;
  /** The answer that runs this event's tool with other arguments. Nothing where the client might run the first ones. */
  rewrite?: (input: JsonObject) => ((args: JsonObject) => JsonObject) | undefined;
  /** Adds to a result that the model is about to read. `ok` is false after a tool's failure. */
  tell(text: string, ok: boolean): { output: JsonObject; code?: number };
  /** Keeps a prompt from the model, where the client can. */
  blockPrompt?: (reason: string) => JsonObject;

  /** Settings files, from the project's folder and from the home folder. */
  files: { project: string; user: string };
  /** Its other settings files, from either folder. A switch in one of them counts too. */
  alsoReads?: string[];
  /** A variable that moves the user's settings, and the folder under the home folder that it stands for. */
  moved?: { variable: string; folder: string };
  /** What a settings file holds besides `hooks`. */
  preamble?: JsonObject;
  events: Record<string, Stage>;
  /** One item of an event's list in the settings. `timeout` is in seconds. */
  entry(command: string, timeout: number, stage: Stage): JsonObject;
  /** The command that prints the client's version, the oldest that the hook can rely on, and what those before it do. */
  oldest: { program: string; version: string; fault: string };
  /** What a person must still do after `connect`. */
  afterwards?: string;
  /** A shell call and its result as the client would send them, for `doctor`. */
  probe(session: string, cwd: string, command: string): [JsonObject, JsonObject];
};
