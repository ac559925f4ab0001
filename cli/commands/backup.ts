import { count } from "@/lib/base/text";
import { backUp } from "@/server/ithz/backup/backup";
import type { CommandInput, Outcome } from "../command";
import { excludeFromGit } from "../files/out-of-git";
import { outputPath, saveWith } from "../files/save";
import { inline } from "../output";
import { storageOf } from "../settings";

type Options = { out: string; data?: string; keys: boolean };

export async function run({ root, options: { out, data, keys } }: CommandInput<Options>): Promise<Outcome> {
  const storage = storageOf(root, data);
  const path = await outputPath(out);
  const inProject = await excludeFromGit(path).then(
    (isExcluded) => (isExcluded ? " It lies in a git project, so git was told to ignore it." : ""),
    // A backup matters more, and whoever cannot write to the repository cannot commit either.
    () => " It lies in a git project, which could not be told to ignore it.",
  );
  const { result, bytes } = await saveWith((write) => backUp(storage, keys, write), path);
  const wrote = `Wrote ${count(result.size, "entry", "entries")} to ${inline(out)}, ${count(bytes, "byte")}.`;
  const holds = keys
    ? "The file is not encrypted and holds the server's signing keys. Whoever reads it can sign capabilities."
    : "The file is not encrypted. It holds no signing key, and a restored server cannot start without its own.";
  return {
    json: { file: out, bytes, ...result },
    text: `${wrote}\nChecksum: ${result.sha256}`,
    note: holds + inProject,
  };
}
