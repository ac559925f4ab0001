// Only type-checked, by package.test.ts, against the built declarations.
import { generateText, tool, type LanguageModel } from "ai";
import { connect, NotRunError, type Case } from "countersign";
import { z } from "zod";

declare const model: LanguageModel;

const run = await connect().openRun("Pay.", { onHold: (held) => held satisfies Case });

const pay = run.guard("pay", ({ amount }: { amount: number }, { signal }) => ({ amount, stopped: signal?.aborted }));
(await pay({ amount: 1 }, { signal: AbortSignal.abort() })).amount satisfies number;
// @ts-expect-error The amount is a number.
await pay({ amount: "1" });
// @ts-expect-error The arguments are required.
await pay();
// @ts-expect-error A second argument would not be judged.
run.guard("pay", (to: string, amount: number) => to + amount);

const { now, tail } = run.guard({
  now: () => 1,
  async *tail(_: { file: string }) {
    yield "line";
  },
});
now() satisfies Promise<number>;
for await (const line of await tail({ file: "log" })) line satisfies string;

const weather = tool({ inputSchema: z.object({ city: z.string() }), execute: ({ city }) => ({ city, degrees: 20 }) });
run.guard("weather", weather) satisfies typeof weather;
const { staticToolResults } = await generateText({ model, prompt: "", tools: run.guard({ weather }) });
staticToolResults[0].output.degrees satisfies number;
// @ts-expect-error The output keeps its type.
staticToolResults[0].output.degrees satisfies string;

// @ts-expect-error There is no such reason.
new NotRunError("late", "").case?.url satisfies string | undefined;
