import { z } from "zod";
import type { Tool } from "@/lib/constitution/pack";
import { own, type JsonObject } from "@/lib/encoding/json";
import { timeSchema } from "@/lib/encoding/schemas";
import { blankDisk } from "@/lib/shell/disk";
import { effectsOf } from "@/lib/shell/model";
import { commandOf } from "@/lib/shell/tool-command";

/** One package as an action asks for it, such as `left-pad@1.3.0` or `requests==2.32.0`. */
export type Install = { registry: "npm" | "pypi"; spec: string };

/** What the registry and OSV said at intake. It is there only if both answered. */
export const releaseSchema = z.object({ version: z.string(), published: timeSchema, advisories: z.array(z.string()) });
export type Release = z.infer<typeof releaseSchema>;

const MAX_INSTALLS = 100;

export const idOfInstall = ({ registry, spec }: Install): string => `${registry}:${spec}`;

export function packageName({ spec }: Install): string {
  return /^(@[\w.-]+\/)?[\w.-]+/.exec(spec)?.[0] ?? spec;
}

/** Throws when the argument is not what the pack says it is. */
export function installsOf(tool: Tool, args: JsonObject): Install[] {
  const command = commandOf(tool, args);
  if (command !== undefined) return effectsOf(command, ".", blankDisk()).installs;
  const { installs } = tool;
  if (!installs) return [];
  const { registry, packages, version } = installs;
  const specs = [own(args, packages)].flat();
  const pinned = version === undefined ? undefined : own(args, version);
  if (specs.length === 0 || specs.length > MAX_INSTALLS || !specs.every((spec) => typeof spec === "string")) {
    throw new Error(`the argument "${packages}" must name from 1 to ${MAX_INSTALLS} packages`);
  }
  if (pinned !== undefined && typeof pinned !== "string") throw new Error("a version must be text");
  const suffix = pinned === undefined ? "" : `${registry === "npm" ? "@" : "=="}${pinned}`;
  return specs.map((spec) => ({ registry, spec: spec.trim() + suffix }));
}
