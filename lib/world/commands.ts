import type { Tool } from "@/lib/constitution/pack";
import { own } from "@/lib/encoding/json";
import type { Target } from "@/lib/origin/origin";
import { MAX_TARGETS } from "@/lib/origin/targets";
import { valueOf } from "@/lib/origin/value";
import type { Effects } from "@/lib/shell/effects";
import { effectsOf } from "@/lib/shell/model";
import { commandOf } from "@/lib/shell/tool-command";
import type { FileChange } from "./change";
import type { Scene } from "./files";
import { resolvePath } from "./path";
import { RunDisk } from "./run-disk";

export type CommandEffects = Omit<Effects, "hosts"> & { files: FileChange[]; targets: Target[] };

/** What a shell or patch tool would do. Throws when an argument is not what the pack says it is. */
export function commandEffects(tool: Tool, scene: Scene): CommandEffects | undefined {
  const { args, facts, run } = scene;
  const command = commandOf(tool, args);
  if (command === undefined) return undefined;
  // A shell that lasts between calls may have left the workspace's root, which only its caller can know.
  const start = typeof facts.cwd === "string" ? resolvePath(facts.cwd, run.cwd) : (run.cwd ?? ".");
  const folder = (tool.workdir === undefined ? undefined : own(args, tool.workdir)) ?? ".";
  if (typeof folder !== "string") throw new Error(`the argument "${tool.workdir ?? ""}" must be a folder`);
  const disk = new RunDisk(scene);
  const { hazards, hosts, installs } = effectsOf(command, resolvePath(folder, start), disk);
  const addresses = [...new Set(hosts)];
  if (addresses.length > MAX_TARGETS) throw new Error(`it has more than ${MAX_TARGETS} targets`);
  return {
    files: disk.changes,
    hazards: [...hazards, ...disk.hazards],
    installs,
    targets: addresses.map((text) => ({ ...valueOf(text), text, arg: tool.shell ?? "", inMessage: false })),
  };
}
