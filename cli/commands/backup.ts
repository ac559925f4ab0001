import { join } from "node:path";
import { count } from "@/lib/encoding/count";
import { backUp } from "@/server/ithz/backup/backup";
import type { Invocation, Outcome } from "../command";
import { inline } from "../output";
import { destination, saveWith } from "../save";
import { dataFolder, setting } from "../settings";

type Options = { out: string; data?: string; keys: boolean };

export async function run({ root, options: { out, data, keys } }: Invocation<Options>): Promise<Outcome> {
  const place = { url: setting("DATABASE_URL"), dataDir: dataFolder(data), migrations: join(root, "drizzle") };
  const { result, bytes } = await saveWith((write) => backUp(place, keys, write), await destination(out));
  const wrote = `Wrote ${count(result.size, "entry", "entries")} to ${inline(out)}, ${count(bytes, "byte")}.`;
  return {
    json: { file: out, bytes, ...result },
    text: `${wrote}\nChecksum: ${result.sha256}`,
    note: keys
      ? "The file is not encrypted and holds the server's signing keys. Whoever reads it can sign capabilities."
      : "The file is not encrypted. It holds no signing key, and a restored server cannot start without its own.",
  };
}
