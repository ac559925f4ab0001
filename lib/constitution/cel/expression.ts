import type { ASTNode } from "@marcbachmann/cel-js";
import type { Json } from "@/lib/encoding/json";
import { messageOf } from "@/lib/errors";
import { suggest } from "../suggest";
import { environment, refillBudget, VARIABLES, type Variables } from "./environment";
import { rewrite } from "./syntax";
import { toJson } from "./to-json";

export type Expression<T> = (variables: Variables) => T;

/** cel-js appends a drawing of the source, which here would be the rewritten one. */
export function summaryOf(error: unknown): string {
  return (messageOf(error).split("\n")[0] ?? "").replace("_matches", "matches");
}

export function parse(source: string): ASTNode {
  return environment.parse(source).ast;
}

function compile(source: string, types?: readonly string[]): Expression<unknown> {
  const evaluate = environment.parse(source);
  const { valid, type = "dyn", error } = evaluate.check();
  if (!valid) {
    const unknown = /^Unknown variable: (\w+)/.exec(summaryOf(error))?.[1];
    throw new Error(unknown ? `Unknown name "${unknown}". ${suggest(unknown, VARIABLES)}` : summaryOf(error));
  }
  if (types && !types.includes(type)) throw new Error(`This must be true or false, and is of type ${type}`);
  return (variables) => {
    refillBudget();
    return evaluate(variables) as unknown;
  };
}

/** Takes rewritten source. Anything but a boolean is an error, never a quiet "no". */
export function compileRewrittenTest(source: string): Expression<boolean> {
  const evaluate = compile(source, ["bool", "dyn"]);
  return (variables) => {
    const result = evaluate(variables);
    if (typeof result !== "boolean") throw new Error("it gave something other than true or false");
    return result;
  };
}

export function compileTest(node: ASTNode): Expression<boolean> {
  return compileRewrittenTest(rewrite(node));
}

export function compileValue(node: ASTNode): Expression<Json> {
  const evaluate = compile(rewrite(node));
  return (variables) => toJson(evaluate(variables));
}
