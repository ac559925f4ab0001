import { describeScope, type HaltScope } from "@/lib/core/halt";
import { UsageError, type Invocation, type Outcome } from "../command";
import { openSession } from "../session";

type Options = { run?: string; role?: string; tool?: string; all?: boolean; reason: string };

export async function run({ options }: Invocation<Options>): Promise<Outcome> {
  const scopes = (["run", "role", "tool"] as const).flatMap((kind): HaltScope[] => {
    const name = options[kind];
    return name === undefined ? [] : [{ kind, name }];
  });
  if (options.all) scopes.push({ kind: "all" });
  const [scope] = scopes;
  if (!scope || scopes.length > 1) throw new UsageError("Give exactly one of --run, --role, --tool and --all.");

  const halt = await (await openSession()).client.call("halt", { body: { scope, reason: options.reason } });
  return {
    json: halt,
    text: `Halted ${describeScope(halt.scope)}. To lift it:\n  countersign retract ${halt.id} --reason TEXT`,
  };
}
