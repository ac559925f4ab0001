import { Environment } from "@marcbachmann/cel-js";
import { RE2JS } from "re2js";

/** How many members one evaluation may walk, nested loops counted in full. */
export const LOOP_BUDGET = 250_000;

let budget = 0;

export function refillBudget(): void {
  budget = LOOP_BUDGET;
}

function charge(range: unknown): unknown {
  const members = range instanceof Map ? [...range.keys()] : range;
  budget -= Array.isArray(members) ? members.length : Object.keys(members ?? {}).length;
  if (budget < 0) throw new Error(`it walks more than ${LOOP_BUDGET} members`);
  return members;
}

const patterns = new Map<string, RE2JS>();

export function compilePattern(pattern: string): RE2JS {
  const compiled = patterns.get(pattern) ?? RE2JS.compile(pattern);
  patterns.set(pattern, compiled);
  return compiled;
}

function sum(list: unknown[]): number {
  return list.reduce<number>((total, item) => {
    if (typeof item !== "number" && typeof item !== "bigint") throw new Error("sum needs a list of numbers");
    return total + Number(item);
  }, 0);
}

export const VARIABLES = ["args", "before", "after", "run", "now", "facts", "files", "item"] as const;
export type Variables = Partial<Record<(typeof VARIABLES)[number] | "_changed", unknown>>;

export const environment = new Environment({
  homogeneousAggregateLiterals: false,
  enableOptionalTypes: true,
  limits: { maxAstNodes: 4000, maxDepth: 200 },
})
  .registerFunction("day(google.protobuf.Timestamp): string", (time: Date) => time.toISOString().slice(0, 10))
  .registerFunction("sum(list): double", sum)
  // `rewrite` routes every loop and every `matches` through these two.
  .registerFunction("_range(dyn): dyn", charge)
  .registerFunction("_matches(string, string): bool", (text: string, pattern: string) =>
    compilePattern(pattern).matcher(text).find(),
  );

for (const name of [...VARIABLES, "_changed"]) {
  environment.registerVariable(name, name === "now" ? "google.protobuf.Timestamp" : "dyn");
}

// JSON has one kind of number and CEL has two. Without these, `args.amount + 1` would be an error.
const ARITHMETIC: Record<string, (a: number, b: number) => number> = {
  "+": (a, b) => a + b,
  "-": (a, b) => a - b,
  "*": (a, b) => a * b,
  "/": (a, b) => a / b,
  "%": (a, b) => a % b,
};
for (const [symbol, operate] of Object.entries(ARITHMETIC)) {
  const mixed = (a: number | bigint, b: number | bigint): number => {
    const result = operate(Number(a), Number(b));
    // NaN fails every comparison, which would quietly switch a rule off.
    if (!Number.isFinite(result)) throw new Error(`${a} ${symbol} ${b} is not a number`);
    return result;
  };
  environment.registerOperator(`double ${symbol} int: double`, mixed);
  environment.registerOperator(`int ${symbol} double: double`, mixed);
}
environment.registerOperator("double in list<int>", (a: number, list: bigint[]) => list.some((b) => Number(b) === a));
environment.registerOperator("int in list<double>", (a: bigint, list: number[]) => list.includes(Number(a)));
