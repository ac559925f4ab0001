import { PackFile } from "@/lib/constitution/pack-file";
import type { PackSource } from "@/lib/constitution/pack-schema";
import { count } from "@/lib/encoding/count";
import { MAX_PACK_CHARS } from "@/lib/limits";
import { auditProject } from "@/lib/surfaces/audit";
import type { AuditFinding } from "@/lib/surfaces/finding";
import { scanText } from "@/lib/surfaces/scan-text";
import type { Invocation, Outcome } from "../command";
import { readText } from "../files";
import { findPack } from "../find-pack";
import { report } from "../findings-report";
import { loadProject } from "../project-files";

type Options = { pack?: string; sarif?: boolean };

export async function run({ root, args: [folder = ""], options }: Invocation<Options>): Promise<Outcome | undefined> {
  const pack = options.pack === undefined ? undefined : await readPack(await findPack(root, options.pack));
  const scanned: AuditFinding[][] = [];
  const project = await loadProject(folder, (path, text) => scanned.push(scanText(path, text)));
  const { roles, findings } = auditProject(project, pack);
  return report([...findings, ...project.skipped, ...scanned.flat()], {
    sarif: options.sarif,
    json: { roles },
    checked: `Checked ${count(roles.length, "agent")} and ${count(scanned.length, "file")}`,
  });
}

async function readPack(file: string): Promise<PackSource> {
  return new PackFile(await readText(file, MAX_PACK_CHARS), file).read();
}
