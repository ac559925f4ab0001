import parseSpec from "npm-package-arg";
import { z } from "zod";
import { own } from "@/lib/base/json";
import { fetchJson, NotOffered, type Allowance } from "./fetch-json";
import { instantSchema, type Publication, type Registry } from "./registry";

/** `^1.2.3`, `~1.2` or `18`. */
const RANGE = /^([\^~]?)(\d+(?:\.\d+){0,2})$/;

const packumentSchema = z.object({
  name: z.string(),
  "dist-tags": z.record(z.string(), z.string()),
  versions: z.record(z.string(), z.unknown()),
  time: z.record(z.string(), z.unknown()),
});

export const findOnNpm: Registry = async (base, spec, allowance) => {
  const { name, type, fetchSpec } = parseSpec(parseSpec(spec).name === spec ? `${spec}@latest` : spec);
  const wanted = fetchSpec ?? "";
  if (!name || !(type === "version" || type === "tag" || (type === "range" && RANGE.test(wanted)))) {
    throw new Error("The spec names no single release.");
  }
  // Only the full packument has `time`.
  const address = `${base}/${encodeURIComponent(name).replace(/^%40/, "@")}`;
  const packument = packumentSchema.parse(await fetchJson(address, allowance));
  const version =
    type === "version" ? wanted : type === "range" ? pickedBy(wanted, packument) : own(packument["dist-tags"], wanted);
  // An unpublished version keeps its entry in `time`.
  if (packument.name !== name || version === undefined || !own(packument.versions, version)) {
    throw new Error("The registry has no such release.");
  }
  return { name, version, published: instantSchema.parse(own(packument.time, version)) };
};

const byNumbers = (a: string, b: string): number => a.localeCompare(b, "en", { numeric: true });

/** The latest release if it is in the range, and else the highest that is, with a deprecated one last. */
function pickedBy(range: string, { versions, "dist-tags": tags }: z.infer<typeof packumentSchema>): string | undefined {
  const [, sign, least = ""] = RANGE.exec(range) ?? [];
  const parts = least.split(".");
  const fixed = sign === "^" ? parts.findIndex((part) => part !== "0") + 1 || 3 : 2;
  const start = `${parts.slice(0, fixed).join(".")}.`;
  const within = Object.keys(versions)
    .filter((one) => /^[\d.]+$/.test(one) && `${one}.`.startsWith(start) && byNumbers(one, least) >= 0)
    .sort(byNumbers);
  const current = within.filter((one) => !(versions[one] as { deprecated?: unknown } | null)?.deprecated);
  return current.find((one) => one === tags.latest) ?? current.at(-1) ?? within.at(-1);
}

const advisoriesSchema = z.record(z.string(), z.array(z.object({ id: z.union([z.int(), z.string().max(200)]) })));

/** As `npm audit` asks. Undefined where the registry has no such service. */
export async function advisoriesOnNpm(
  base: string,
  { name, version }: Publication,
  allowance: Allowance,
): Promise<string[] | undefined> {
  try {
    const answer = await fetchJson(`${base}/-/npm/v1/security/advisories/bulk`, allowance, { [name]: [version] });
    return (own(advisoriesSchema.parse(answer), name) ?? []).map(({ id }) => String(id)).sort();
  } catch (error) {
    if (error instanceof NotOffered) return undefined;
    throw error;
  }
}
