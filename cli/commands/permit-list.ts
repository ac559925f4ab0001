import type { Outcome } from "../command";
import { table } from "../output";
import { openSession } from "../session";

export async function run(): Promise<Outcome> {
  const { permits } = await (await openSession()).client.call("listPermits");
  const rows = permits.map(({ id, role, tool, run, expiresAt, by, target }) => {
    return [id, role, tool, run ?? "any", expiresAt, by.map(({ name }) => name).join(", "), target];
  });
  const heads = ["ID", "ROLE", "TOOL", "RUN", "EXPIRES", "BY", "TARGET"];
  return { json: { permits }, text: table(heads, rows, "No permit is in force.") };
}
