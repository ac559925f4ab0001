import { advise, type CommandInput, type Outcome } from "../command";
import { openSession } from "../session";

export async function run({ args: [name = ""], options }: CommandInput<{ from: number }>): Promise<Outcome> {
  const { client } = await openSession();
  const stream = await client
    .call("restartStream", { id: `stream-${name}`, body: { from: options.from } })
    .catch(advise("not_found", 'See "countersign stream status".'));
  return { json: stream, text: `The stream to ${stream.host} goes on from entry ${options.from}.` };
}
