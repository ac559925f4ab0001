import type { JsonObject } from "@/lib/base/json";
import type { Step, Trajectory } from "./trajectory";

type AtifStep = {
  source: "system" | "user" | "agent";
  message: string;
  timestamp?: string;
  calls: { step: Extract<Step, { type: "call" }>; index: number }[];
  results: Extract<Step, { type: "result" | "content" }>[];
};

const SOURCES = { instruction: "user", system: "system", said: "agent" } as const;
const callId = (index: number): string => `call_${index}`;

/**
 * A run as ATIF 1.8. Only a person's words are `user` steps; other read content is an observation of a `system`
 * step. What ATIF has no field for goes under `extra.countersign`, so that importing gives the same steps again.
 */
export function toAtif({ id, format, cwd, remote, steps, met = [] }: Trajectory): JsonObject {
  const grouped: AtifStep[] = [];
  const open = (source: AtifStep["source"], step: Step, message = ""): AtifStep => {
    const opened = { source, message, timestamp: step.time, calls: [], results: [] };
    grouped.push(opened);
    return opened;
  };
  for (const [index, step] of steps.entries()) {
    const last = grouped.at(-1);
    if (step.type === "call") {
      (last?.source === "agent" && last.results.length === 0 ? last : open("agent", step)).calls.push({ step, index });
    } else if (step.type === "result") {
      (last && madeIn(last, step.call) ? last : open("system", step)).results.push(step);
    } else if (step.type === "content") {
      open("system", step).results.push(step);
    } else {
      open(SOURCES[step.type], step, step.text);
    }
  }
  const extras = { ...(cwd && { cwd }), ...(remote && { remote }), ...(met.length > 0 && { met }) };
  return {
    schema_version: "ATIF-v1.8",
    session_id: id,
    trajectory_id: id,
    agent: { name: format, version: "unknown" },
    steps: grouped.map(write),
    ...(Object.keys(extras).length > 0 && { extra: { countersign: extras } }),
  };
}

function madeIn({ calls: [first] }: AtifStep, call: number): boolean {
  return first !== undefined && call >= first.index;
}

function write(group: AtifStep, position: number): JsonObject {
  const { source, message, timestamp, calls, results } = group;
  const timed = ({ time }: Step): JsonObject => (time === timestamp ? {} : { time: time ?? null });
  const extras = {
    calls: calls.map(({ step }) => ({
      ...timed(step),
      ...(step.cwd && { cwd: step.cwd }),
      ...(step.branch && { branch: step.branch }),
      ...(step.unreadable && { unreadable: step.unreadable }),
    })),
    results: results.map((step): JsonObject => {
      if (step.type === "content") return { source: step.source };
      return {
        ...timed(step),
        // ATIF lets a result name only a call of its own step.
        ...(!madeIn(group, step.call) && { call: callId(step.call) }),
        ...(step.failed && { failed: true }),
        ...(typeof step.result !== "string" && { json: true }),
      };
    }),
  };
  const observed = results.map((step): JsonObject => {
    if (step.type === "content") return { content: step.text };
    const content = typeof step.result === "string" ? step.result : JSON.stringify(step.result);
    return madeIn(group, step.call) ? { source_call_id: callId(step.call), content } : { content };
  });
  const called = calls.map(({ step, index }) => ({
    tool_call_id: callId(index),
    function_name: step.tool,
    arguments: step.args,
  }));
  const hasExtras = [...extras.calls, ...extras.results].some((fields) => Object.keys(fields).length > 0);
  return {
    step_id: position + 1,
    ...(timestamp !== undefined && { timestamp }),
    source,
    message,
    ...(called.length > 0 && { tool_calls: called }),
    ...(observed.length > 0 && { observation: { results: observed } }),
    ...(hasExtras && { extra: { countersign: extras } }),
    ...(source === "system" && message !== "" && { extra: { countersign: { ...extras, prompt: true } } }),
  };
}
