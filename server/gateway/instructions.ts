import type { Tool } from "@modelcontextprotocol/server";
import { DAY_MS } from "@/lib/base/time";
import { INSTRUCTIONS } from "@/lib/policy/mcp-requests";
import type { Agent } from "./agent";
import type { Gate } from "./gate";
import { unaccepted, type Memos, type RemotePins } from "./pins";
import { ignore } from "./request";

// What an upstream tells the model about itself as it connects. It is pinned among its tools' definitions.

const RECORDED = "recorded instructions";

export function asDefinition(instructions: string | undefined): Tool[] {
  return instructions ? [{ name: INSTRUCTIONS, description: instructions, inputSchema: { type: "object" } }] : [];
}

type Parts = { agent: Agent; gate: Gate; pins: RemotePins; memos: Memos; offered: () => Promise<Tool[]> };

/**
 * The pinned instructions, once the run has recorded them as read. While the server is away, those that it last
 * recorded. Any others wait in a held case until `signal`, and are shown from the start after their approval.
 */
export async function shownInstructions(parts: Parts, signal: AbortSignal): Promise<string | undefined> {
  const { agent, gate, pins, memos, offered } = parts;
  const ask = (waitMs: number): Promise<unknown> =>
    gate.pass({ tool: INSTRUCTIONS, args: {} }, { signal, progress: ignore }, () => Promise.resolve({}), waitMs);
  try {
    const tools = await offered();
    let shown = await pins.shown(tools);
    if (pins.awaitsPin(INSTRUCTIONS)) {
      const accepted = await ask(0).catch(ignore);
      if (accepted) shown = await pins.shown(tools);
      else ask(DAY_MS).catch(ignore);
    }
    const text = shown.find(({ name }) => name === INSTRUCTIONS)?.description;
    if (text === undefined || text === unaccepted(INSTRUCTIONS).description) return undefined;
    await agent.read(text, INSTRUCTIONS);
    memos.remember(RECORDED, text);
    return text;
  } catch {
    return memos.recall(RECORDED) as string | undefined;
  }
}
