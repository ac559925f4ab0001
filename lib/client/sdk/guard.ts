import { isJsonObject } from "@/lib/base/json";
import { argumentsOf, isStream, perform, type Gate } from "./call";
import type { CallOptions, Guard, HoldOptions } from "./types";

type Execute = (args: unknown, options?: { abortSignal?: AbortSignal }) => unknown;
type Named = HoldOptions & { tool: string };

export function guardOf(gate: Gate, defaults: HoldOptions): Guard {
  function one(name: string, tool: unknown, options: HoldOptions = {}): unknown {
    const { waitSeconds = defaults.waitSeconds, onHold = defaults.onHold } = options;
    if (waitSeconds !== undefined && !(waitSeconds >= 0)) throw new TypeError("waitSeconds must be 0 or more.");
    const { correctable = defaults.correctable, onCorrected = defaults.onCorrected } = options;
    const named = { tool: name, waitSeconds, onHold, correctable, onCorrected };
    if (typeof tool === "function") return guardFunction(gate, named, tool as (...args: unknown[]) => unknown);
    if (hasExecute(tool)) return guardObject(gate, named, tool);
    // Handing it back would leave a tool that looks guarded and is run elsewhere.
    throw new TypeError(`The tool "${name}" is not a function and has no execute, so it cannot be guarded.`);
  }

  return ((first: unknown, second?: HoldOptions, third?: HoldOptions): unknown => {
    if (typeof first === "string") return one(first, second, third);
    if (!isJsonObject(first) || "inputSchema" in first) {
      throw new TypeError('A tool needs its name: guard("name", tool) or guard({ name: tool }).');
    }
    return Object.fromEntries(Object.entries(first).map(([name, tool]) => [name, one(name, tool, second)]));
  }) as Guard;
}

function hasExecute(tool: unknown): tool is { execute: Execute } {
  return typeof (tool as { execute?: unknown } | null | undefined)?.execute === "function";
}

/** Only the signal is passed on beside the arguments: anything else would reach the tool unjudged. */
function guardFunction(gate: Gate, named: Named, tool: (args: unknown, options: CallOptions) => unknown): unknown {
  return async (args: unknown, { signal, justification, said }: CallOptions = {}) =>
    perform(gate, {
      ...named,
      signal,
      justification,
      said,
      args: argumentsOf(args),
      invoke: (given) => tool(given, { signal }),
    });
}

/** The AI SDK streams only what `execute` returns at once, which is before the gate has answered. */
function guardObject(gate: Gate, named: Named, tool: { execute: Execute; description?: unknown }): unknown {
  const description = typeof tool.description === "string" ? tool.description : undefined;
  const prepare = (...[input, options]: Parameters<Execute>): (() => Promise<unknown>) => {
    const call = { ...named, description, signal: options?.abortSignal, args: argumentsOf(input) };
    return () => perform(gate, { ...call, invoke: (given) => tool.execute(given, options) });
  };
  const streams = Object.prototype.toString.call(tool.execute) === "[object AsyncGeneratorFunction]";
  const execute: Execute = streams
    ? (input, options) => chunksOf(prepare(input, options))
    : async (input, options) => finalOf(await prepare(input, options)());
  return Object.assign(Object.create(Object.getPrototypeOf(tool) as object | null) as object, tool, { execute });
}

async function* chunksOf(start: () => Promise<unknown>): AsyncGenerator {
  yield* (await start()) as AsyncIterable<unknown>;
}

/** The last chunk is what the AI SDK gives the model. */
async function finalOf(result: unknown): Promise<unknown> {
  if (!isStream(result)) return result;
  let last: unknown;
  for await (const chunk of result) last = chunk;
  return last;
}
