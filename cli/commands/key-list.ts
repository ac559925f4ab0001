import type { Outcome } from "../command";
import { table } from "../output";
import { openSession } from "../session";

export async function run(): Promise<Outcome> {
  const { agents } = await (await openSession()).client.call("listAgents");
  const rows = agents.map(({ id, role, label, owner, shared, revoked, untrusted, time }) => {
    return [
      id,
      role,
      revoked ? "revoked" : untrusted ? "untrusted" : "active",
      time,
      `${owner.name}${shared ? " (shared)" : ""}`,
      label,
    ];
  });
  const text = table(["ID", "ROLE", "STATE", "MADE", "OWNER", "LABEL"], rows, "No agent has a key.");
  return { json: { agents }, text };
}
