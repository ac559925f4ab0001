import type { z } from "zod";
import { clip, count } from "./text";

// What is wrong with some input, in sentences that a person can act on.

const TYPES: Record<string, string> = {
  string: "text",
  number: "a number",
  int: "a whole number",
  boolean: "true or false",
  array: "a list",
  tuple: "a list",
  object: "an object",
  record: "an object",
};
const FORMATS: Record<string, string> = {
  datetime: "a time such as 2030-01-31T17:00:00Z",
  url: "a whole address, such as https://example.org",
  base64url: "in base64url",
};
const UNITS: Record<string, string> = { string: "character", array: "item" };
const MAX_PROBLEMS = 5;

const oneOf = (values: readonly unknown[]): string =>
  `must be ${values.length > 1 ? "one of " : ""}${values.map(String).join(", ")}`;

/** An error map for zod. Each message finishes a sentence that begins with the field's name. */
export function plainly(issue: z.core.$ZodRawIssue): string {
  if (issue.input === undefined) return "is missing";
  switch (issue.code) {
    case "invalid_type":
      return `must be ${TYPES[issue.expected] ?? issue.expected}`;
    case "invalid_value":
      return oneOf(issue.values);
    case "too_big": {
      const [most, unit] = [Number(issue.maximum), UNITS[issue.origin]];
      if (unit) return `can have at most ${count(most, unit)}`;
      return `must be ${issue.inclusive ? "at most" : "under"} ${most.toLocaleString("en")}`;
    }
    case "too_small": {
      const [least, unit] = [Number(issue.minimum), UNITS[issue.origin]];
      if (unit) return least === 1 ? "cannot be empty" : `needs at least ${count(least, unit)}`;
      return `must be ${issue.inclusive ? "at least" : "over"} ${least.toLocaleString("en")}`;
    }
    case "invalid_format":
      return `must be ${FORMATS[issue.format] ?? "in the form that the manual gives"}`;
    case "unrecognized_keys":
      return `cannot have ${issue.keys.map((key) => `"${key}"`).join(", ")}`;
    case "invalid_union":
      return "options" in issue && Array.isArray(issue.options)
        ? oneOf(issue.options)
        : "has none of the allowed forms";
    default:
      return "is not valid";
  }
}

/** `subject` is such as "The reason". A schema's own message is a whole sentence, or starts with "Expected". */
export function sentenceOn(subject: string, message: string): string {
  const said = clip(message, 300).replace(/\.$/, "");
  if (/^[a-z]/.test(said)) return `${subject} ${said}.`;
  if (said.startsWith("Expected ")) return `${subject} must be ${said.slice("Expected ".length)}.`;
  return `${subject} is not valid. ${said}.`;
}

/** A signed statement's fields are those of the form that made it. */
export function subjectAt(path: readonly PropertyKey[]): string {
  const steps = (path[0] === "statement" && path.length > 1 ? path.slice(1) : path).map(String);
  return steps.length === 0 ? "The request" : `The field "${clip(steps.join("."), 200)}"`;
}

/** For an error from parsing with `plainly`. */
export function describeProblems({ issues }: z.ZodError, name = subjectAt): string {
  const sentences = issues.map(({ path, message }) => {
    const isWhole = /^[A-Z]/.test(message) && message.split(/\W/).includes(String(path.at(-1)));
    return isWhole ? `${message.replace(/\.$/, "")}.` : sentenceOn(name(path), message);
  });
  return [...new Set(sentences)].slice(0, MAX_PROBLEMS).join(" ");
}
