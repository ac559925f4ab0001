import { readdirSync, readFileSync } from "node:fs";
import path from "node:path";

/** Each folder that is named like a version holds what that release made. None may ever change. */
export const releases = readdirSync(import.meta.dirname)
  .filter((name) => /^\d/.test(name))
  .map((version) => {
    const at = (name: string) => path.join(import.meta.dirname, version, name);
    const text = (name: string) => readFileSync(at(name), "utf8");
    return { version, at, text, json: (name: string) => JSON.parse(text(name)) };
  });
