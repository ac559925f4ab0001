import type { Tool } from "@modelcontextprotocol/server";
import { steeringIn } from "@/lib/analysis/scan/flag";
import { hashJson } from "@/lib/base/hash";
import type { JsonObject } from "@/lib/base/json";
import type { OfferView } from "@/lib/client/views/runs";
import { INSTRUCTIONS, isMcpRequest } from "@/lib/policy/mcp-requests";
import type { Agent } from "./agent";
import type { Look } from "./look";

// A gateway's side of pins. The server records and judges them.

/** The hash of each tool's definition, by name. */
export type Offer = Map<string, string>;

/** What outlasts the process. */
export type Memos = { recall(name: string): unknown; remember(name: string, value: unknown): void };

const SHOWN = "shown tools";

export function unaccepted(name: string): Tool {
  const description = "Nobody has accepted this tool's definition yet. A call is held until a person does.";
  return { name, description, inputSchema: { type: "object" } };
}

/** Adds to a call's facts how its upstream defines the tool now. One that has not waited needs no second list. */
export function withDefinition(look: Look, list: () => Promise<{ name: string; offer: Offer }>): Look {
  return async (action, pathArguments, justSeen) => {
    if (isMcpRequest(action.tool) && action.tool !== INSTRUCTIONS) return look(action, pathArguments);
    const upstream =
      justSeen?.upstream ??
      (await list().then(({ name, offer }) => ({ name, definition: offer.get(action.tool) ?? null })));
    const seen = await look(action, pathArguments);
    return { ...seen, facts: { ...seen.facts, upstream } };
  };
}

/** The pins of a stdio gateway's upstream, which it reaches through the API. */
export class RemotePins {
  private last?: { listed: string; view: OfferView };

  constructor(
    private readonly agent: Agent,
    private readonly command: string[],
    private readonly memos: Memos,
  ) {}

  /** A list that has not changed is not sent again. */
  async offer(tools: Tool[]): Promise<{ name: string; offer: Offer }> {
    const view = this.last?.listed === JSON.stringify(tools) ? this.last.view : await this.record(tools);
    return { name: view.upstream, offer: new Map(view.tools.map(({ shown, definition }) => [shown.name, definition])) };
  }

  async shown(tools: Tool[]): Promise<Tool[]> {
    return shownIn(await this.record(tools));
  }

  /** For when the server is away. With nothing remembered, these are taken for a first list. */
  lastShown(tools: Tool[]): Tool[] {
    const remembered = this.last ? shownIn(this.last.view) : (this.memos.recall(SHOWN) as Tool[] | undefined);
    return remembered ?? tools.map((tool) => (steeringIn(tool as JsonObject) ? unaccepted(tool.name) : tool));
  }

  awaitsPin(tool: string): boolean {
    return this.last?.view.tools.some(({ shown, pinned }) => shown.name === tool && !pinned) === true;
  }

  private async record(tools: Tool[]): Promise<OfferView> {
    const view = await this.agent.offer({ command: hashJson(this.command), tools });
    this.last = { listed: JSON.stringify(tools), view };
    this.memos.remember(SHOWN, shownIn(view));
    return view;
  }
}

const shownIn = ({ tools }: OfferView): Tool[] => tools.map(({ shown }) => shown as Tool);
