import type { Client } from "@/lib/client/client";
import { nearest } from "@/lib/base/suggest";
import type { HaltScope } from "@/lib/schema/halt";
import { UsageError, type CommandInput, type Outcome } from "../command";
import { inline } from "../output";
import { openSession } from "../session";

type Options = { run?: string; role?: string; tool?: string; all?: boolean; reason: string };

export async function run({ options }: CommandInput<Options>): Promise<Outcome> {
  const scopes = (["run", "role", "tool"] as const).flatMap((kind): HaltScope[] => {
    const name = options[kind];
    return name === undefined ? [] : [{ kind, name }];
  });
  if (options.all) scopes.push({ kind: "all" });
  const [scope] = scopes;
  if (!scope || scopes.length > 1) throw new UsageError("Give exactly one of --run, --role, --tool and --all.");

  const { client } = await openSession();
  const halt = await client.call("halt", { body: { scope, reason: options.reason } });
  // The halt stands, so a failure to check its spelling is no failure of the command.
  const note = scope.kind === "tool" ? await doubtAbout(client, scope.name).catch(() => undefined) : undefined;
  return {
    json: halt,
    text: `Halted ${halt.stops}. To lift it:\n  countersign retract ${halt.id} --reason TEXT`,
    note,
  };
}

/** While any role is granted `*`, the server must take every name for a tool's. */
async function doubtAbout(client: Client, tool: string): Promise<string | undefined> {
  const { roles } = await client.call("getConstitution");
  const known = new Set(roles.flatMap(({ grants, described }) => [...grants, ...described.map(({ name }) => name)]));
  if (known.has(tool)) return undefined;
  const meant = nearest(tool, known);
  const hint = meant === undefined ? "" : ` Did you mean "${meant}"?`;
  return inline(`Warning: No pack names a tool "${tool}", and only tools of that name are stopped.${hint}`);
}
