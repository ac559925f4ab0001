import { resolve } from "node:path";
import { messageOf } from "@/lib/errors";
import { UsageError } from "./command";

/** An environment variable. An empty one counts as unset. */
export function setting(name: string): string | undefined {
  return process.env[name] || undefined;
}

export function parsedSetting<T>(name: string, parse: (text: string) => T): T | undefined {
  const text = setting(name);
  if (text === undefined) return undefined;
  try {
    return parse(text);
  } catch (error) {
    throw new UsageError(`${name} is set to "${text}". ${messageOf(error)}`);
  }
}

export function dataFolder(flag: string | undefined): string {
  return resolve(flag ?? setting("COUNTERSIGN_DATA") ?? ".countersign");
}
