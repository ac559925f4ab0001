import { baseName } from "@/lib/shell/value";
import type { FileChange } from "./change";

const MAX_NAMES = 20;
const IN_JSON =
  /"(?!(?:version|node|npm|php|url|homepage|bugs|repository|\$schema)")([\w@/.-]{1,200})"\s{0,9}:\s{0,9}"(?:[\^~><=]{0,2}\d|(?:\*|latest|next)"|(?:git\S{0,6}|https?|npm):)/g;
const DEPENDENCY = new Map([
  ["package.json", IN_JSON],
  ["composer.json", IN_JSON],
  ["Gemfile", /^[ \t]{0,40}gem ["']([\w.-]{1,200})/gm],
]);

/** The dependencies that a change adds to a manifest. `earlier` is what it replaces, where the whole file is not known. */
export function declaredIn({ path, before, after, added }: FileChange, earlier = ""): string[] | undefined {
  const pattern = DEPENDENCY.get(baseName(path));
  if (!pattern) return undefined;
  const namesIn = (text = ""): string[] => [...text.matchAll(pattern)].map(([, name = ""]) => name);
  const known = new Set(namesIn(before ?? earlier));
  const names = namesIn(after ?? added).filter((name) => !known.has(name));
  return names.length > 0 ? names.slice(0, MAX_NAMES) : undefined;
}
