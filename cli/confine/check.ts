import { messageOf } from "@/lib/base/errors";
import type { Check } from "../connect/checks";
import { confine } from "./sandbox";

/** Only a warning, since the hook works without it. */
export async function checkSandbox(root: string): Promise<Check> {
  const paths = { writable: [], fixed: [], hidden: [], stores: [], copied: [], frame: [] };
  const keeper = { fill: () => undefined, isScript: () => true };
  const limits = { ...paths, ...keeper, root, hosts: [], ask: () => Promise.resolve(false) };
  return confine(undefined, limits, process.env).then(
    (): Check => ({ name: "sandbox", status: "ok", message: 'It starts, so "countersign run" can confine an agent.' }),
    (error: unknown): Check => ({ name: "sandbox", status: "warning", message: messageOf(error) }),
  );
}
