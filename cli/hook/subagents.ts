import { mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { isWithin } from "@/lib/base/path";
import { unlessMissing } from "@/server/gateway/links";
import { digest, namesIn } from "../copies/folder";
import type { HookEvent, Scene, ToolCall } from "./event";
import { Journal } from "./journal";

const DELEGATORS = ["Task", "task", "Subagent"];
const ROOT = "root";
const TASK_MS = 3_600_000;

type Event = Exclude<HookEvent, { type: "idle" }>;
/** Work that a session handed on. `root` is the session whose run that is, and `prompt` is a digest. */
type Task = { root: string; folder: string; prompt: string; at: number; taken?: true };

const folderOf = ({ roots: [root], cwd }: Scene): string => root ?? cwd;
const promptOf = ({ args: { prompt } }: ToolCall): string => (typeof prompt === "string" ? prompt : "");

/**
 * For clients that give a subagent a session of its own. It must share its parent's run, or it would start with no
 * halt and with nothing read. Where its events name no parent, it is known by the task that waits for it.
 */
export class Subagents {
  private readonly tasks: string;

  constructor(
    private readonly sessions: string,
    private readonly client: string,
  ) {
    this.tasks = join(sessions, digest(`tasks of ${client}`));
  }

  /** The event's scene, in the session that the operator began. Throws if that could be either of two. */
  sceneOf(event: Event): Scene {
    const { scene } = event;
    const known = this.rootOf(scene.session);
    const named = scene.parent && (this.rootOf(scene.parent) ?? scene.parent);
    const root = named ?? known ?? this.adopter(event) ?? scene.session;
    try {
      if (root !== known) this.link(scene.session, root);
      this.follow(event, root);
    } catch (error) {
      // A full disk must not keep what was read from the server.
      if (event.type === "call" || event.type === "subagent") throw error;
    }
    return root === scene.session ? scene : { ...scene, session: root, subagent: scene.subagent ?? scene.session };
  }

  private follow(event: Event, root: string): void {
    const nameOf = (id: string | undefined, prompt: string): string => `task.${digest(`${root} ${id ?? prompt}`)}`;
    const open = (id: string | undefined, prompt: string): void =>
      this.save(nameOf(id, prompt), {
        root,
        folder: folderOf(event.scene),
        prompt: digest(prompt.trim()),
        at: Date.now(),
      });
    const close = (id: string | undefined, prompt: string): void =>
      rmSync(join(this.tasks, nameOf(id, prompt)), { force: true });

    if (event.type === "subagent") {
      if (event.id) this.link(event.id, root);
      (event.ended ? close : open)(event.call ?? event.id, event.prompt);
    } else if ((event.type === "call" || event.type === "result") && DELEGATORS.includes(event.call.tool)) {
      const { id, args } = event.call;
      const goesOn = args.mode === "background" || args.run_in_background === true;
      if (event.type === "call") open(id, promptOf(event.call));
      else if (!event.ok || !goesOn) close(id, promptOf(event.call));
    }
  }

  /** A session that begins with a prompt is the operator's, unless an agent wrote those very words. */
  private adopter(event: Event): string | undefined {
    const folder = folderOf(event.scene);
    const fitting = this.open().filter(
      ([, task]) =>
        isWithin(folder, task.folder) && (event.type !== "prompt" || task.prompt === digest(event.text.trim())),
    );
    const waiting = fitting.filter(([, { taken }]) => !taken);
    const likely = waiting.length > 0 ? waiting : fitting;
    const [name, task] = likely[0] ?? [];
    if (!name || !task) return undefined;
    if (likely.some(([, { root }]) => root !== task.root)) {
      throw new Error(
        "Two sessions in this folder have started subagents, and the client does not say whose this one is. " +
          "End it, and do its work in the session that started it.",
      );
    }
    this.save(name, { ...task, taken: true });
    return task.root;
  }

  private open(): [string, Task][] {
    const names = namesIn(this.tasks).filter((name) => name.startsWith("task."));
    return names.flatMap((name): [string, Task][] => {
      const text = unlessMissing(() => readFileSync(join(this.tasks, name), "utf8"));
      const task = text === undefined ? undefined : (JSON.parse(text) as Task);
      if (task && Date.now() - task.at < TASK_MS) return [[name, task]];
      rmSync(join(this.tasks, name), { force: true });
      return [];
    });
  }

  private save(name: string, task: Task): void {
    mkdirSync(this.tasks, { recursive: true, mode: 0o700 });
    const draft = join(this.tasks, `draft.${process.pid}`);
    writeFileSync(draft, JSON.stringify(task), { mode: 0o600 });
    renameSync(draft, join(this.tasks, name));
  }

  private rootOf(session: string): string | undefined {
    return new Journal(this.sessions, `${this.client} ${session}`).recall(ROOT) as string | undefined;
  }

  private link(session: string, root: string): void {
    new Journal(this.sessions, `${this.client} ${session}`).remember(ROOT, root);
  }
}
