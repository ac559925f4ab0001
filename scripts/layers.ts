/**
 * The parts of each folder, from the lowest. A part imports only those before it. Names joined by `|` stand side by
 * side, and none of them imports another. `.` stands for the folder's files that are not named.
 */
const ORDERS = {
  lib: "base log schema policy analysis|judge authority|court fold gate verify lab|projects|client report",
  "lib/analysis": "scan origin effects shell programs command files asks .",
  server: `database-errors log ids lookup database gateway settings limits identity ithz clock http shipped-packs|risky-calls|reader context confinement redact
    vetting broker core court notify erasure people sso suggest housekeeping open-ledger demo hosted node api operations .`,
  components: `api ui frame origin diff session notify charts court motions halts settings chain search run palette join
    capabilities erasure witness shell verify ledger waivers editor constitution roles case inbox overview interruptions lab`,
};

function partOf(folder: string, file: string): string | undefined {
  return file.startsWith(`${folder}/`)
    ? file
        .slice(folder.length + 1)
        .split("/")[0]
        ?.replace(/\.tsx?$/, "")
    : undefined;
}

/** Why a file may not import another of its own folder, if it may not. */
export function layerFault(file: string, target: string): string | undefined {
  for (const [folder, order] of Object.entries(ORDERS)) {
    const [from, to] = [partOf(folder, file), partOf(folder, target)];
    if (from === undefined || to === undefined || from === to) continue;
    const layers = order.split(/\s+/).map((layer) => layer.split("|"));
    const rankOf = (part: string, path: string): number => {
      const isLoose = !path.startsWith(`${folder}/${part}/`) && !layers.flat().includes(part);
      return layers.findIndex((layer) => layer.includes(isLoose ? "." : part));
    };
    const [own, other] = [rankOf(from, file), rankOf(to, target)];
    if (own < 0 || other < 0) return `${folder}/${own < 0 ? from : to} has no place in scripts/layers.ts.`;
    if (other > own || (other === own && !layers[own]?.includes(".")))
      return `${folder}/${from} may not import ${folder}/${to}.`;
  }
  return undefined;
}
