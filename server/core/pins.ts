import type { Tool } from "@modelcontextprotocol/server";
import { steeringIn } from "@/lib/analysis/scan/flag";
import { Refusal } from "@/lib/base/errors";
import { hashJson } from "@/lib/base/hash";
import type { JsonObject } from "@/lib/base/json";
import type { StateReader } from "@/lib/base/state";
import type { OfferView } from "@/lib/client/views/runs";
import { INSTRUCTIONS } from "@/lib/policy/mcp-requests";
import { definitions, listedUpstreams, ownUpstream, pinsOf, type AgentRecord } from "@/lib/schema/records/runs";
import type { Context } from "../context";
import { unaccepted, type Offer } from "../gateway/pins";
import { hashable } from "../http/body";
import { redact } from "../redact";

const MAX_TOOLS = 1000;
const MAX_DEFINITION_CHARS = 256 * 1024;
/** A new tool's name reaches the model before anyone has seen it. */
const PLAIN_NAME = /^[\w./-]{1,128}$/;

/** Records the definitions that are new. Those of an upstream's first list are pinned, unless they try to steer. */
export async function recordOffer(context: Context, upstream: string, tools: { name: string }[]): Promise<Offer> {
  if (tools.length > MAX_TOOLS)
    throw new Refusal("too_large", `The MCP server "${upstream}" lists more than ${MAX_TOOLS} tools.`);
  const usable = tools.filter(
    (tool) =>
      (PLAIN_NAME.test(tool.name) || tool.name === INSTRUCTIONS) && JSON.stringify(tool).length <= MAX_DEFINITION_CHARS,
  );
  const offered = [...new Map(usable.map((tool) => [tool.name, tool]))].map(([tool, given]) => {
    const definition = hashable(given, true) as JsonObject;
    return { tool, definition, hash: hashJson(definition) };
  });
  await context.store.write((tx) => {
    const isFirst = !listedUpstreams.get(tx, upstream);
    for (const { tool, hash, definition } of offered.filter(({ hash }) => isFirst || !definitions.get(tx, hash))) {
      tx.append({ type: "tool.offered", upstream, tool, hash, blobs: { definition: redact(context, definition) } });
      if (isFirst && !steeringIn(definition)) tx.append({ type: "tool.pinned", upstream, tool, hash });
    }
  });
  return new Map(offered.map(({ tool, hash }) => [tool, hash]));
}

/** The list of a stdio gateway's upstream. Its pins are the key's own, so no key can set another's. */
export async function offerTools(
  context: Context,
  agent: AgentRecord,
  { command, tools }: { command: string; tools: { name: string }[] },
): Promise<OfferView> {
  const upstream = ownUpstream(agent.id, command.slice(0, 12));
  const offer = await recordOffer(context, upstream, tools);
  return context.store.read((state) => ({
    upstream,
    tools: shownTools(state, upstream, [...offer.keys()]).map((shown) => {
      const definition = offer.get(shown.name) ?? "";
      return { shown, definition, pinned: pinsOf(upstream).get(state, shown.name) === definition };
    }),
  }));
}

/** A tool as the model sees it: the pinned text, and nothing of a definition that nobody has accepted. */
export function shownTools(state: StateReader, upstream: string, names: string[]): Tool[] {
  return names.map((name) => {
    const pin = pinsOf(upstream).get(state, name);
    const pinned = pin === undefined ? undefined : (definitions.get(state, pin) as Tool | undefined);
    return pinned ?? unaccepted(name);
  });
}
