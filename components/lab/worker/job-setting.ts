import { constitutionInForce } from "@/lib/policy/constitution";
import { loadPack } from "@/lib/policy/pack";
import { PackFile } from "@/lib/policy/pack-file";
import { isJsonObject, type JsonObject } from "@/lib/base/json";
import { messageOf } from "@/lib/base/errors";
import { prepareSetting, withUsed, type Setting } from "@/lib/lab/setting";
import type { Trajectory } from "@/lib/lab/trajectory";
import { bytesOf } from "./files";
import { DEFAULT_PACK, type Job } from "./protocol";

export function fittingPack(shelf: Job["shelf"], runs: readonly Trajectory[]): string {
  const called = runs.flatMap(({ steps }) => steps.flatMap((step) => (step.type === "call" ? step.tool : [])));
  const fits = Object.entries(shelf).map(([name, text]) => {
    const { tools } = loadPack(text, name);
    return { name, calls: called.filter((tool) => tools.has(tool)).length };
  });
  const [best] = fits.sort((a, b) => b.calls - a.calls);
  return best?.calls ? best.name : DEFAULT_PACK;
}

async function readWorld(file: File): Promise<JsonObject> {
  try {
    const world: unknown = await new Response(bytesOf(file)).json();
    if (isJsonObject(world)) return world;
  } catch (error) {
    throw new Error(`${file.name} is not a JSON file: ${messageOf(error)}`, { cause: error });
  }
  throw new Error(`${file.name} must hold a JSON object, whose names replace those of the pack's world.`);
}

/** The job's pack as `text`, with the packs that it uses and those in force that bind it. */
export async function settingOf(job: Omit<Job, "subject">, text: string): Promise<Setting & { world?: JsonObject }> {
  const { shelf, inForce = [], pack } = job;
  const file = `${pack}.yaml`;
  const name = new PackFile(text, file).read().pack;
  const others = inForce
    .filter((other) => other !== name)
    .map((other) => ({ file: `${other}.yaml`, text: shelf[other] ?? "" }));
  const binding = others.filter((other) => {
    const { uses, usedBy } = new PackFile(other.text, other.file).read();
    return [...uses, ...usedBy].includes(name);
  });
  const all = [{ file, text }, ...binding].flatMap((one) => withUsed(one, { ...shelf, [name]: text }));
  const texts = all.filter((one, at) => all.findIndex((other) => other.text === one.text) === at);
  const world = job.world && (await readWorld(job.world));
  const setting = prepareSetting(texts, { world });
  // A role that was chosen under another pack gives way to this one's first.
  const isKnown = job.role !== undefined && constitutionInForce(setting.base).roles.has(job.role);
  return { ...setting, world, role: (isKnown ? job.role : undefined) ?? setting.role };
}
