import type { Channel, Cut } from "@/lib/schema/records/memory";
import { outlineOf, type Part } from "./outline";
import { packed } from "./sections";

// Everyone waits while a server's command runs, and it may run several times. So a text is cut beforehand.

export type Prepared = { text: string } & (
  { channel: "operator"; parts: Part[] } | { channel: "content"; sections: Cut[][] }
);

const ahead = new Set<Prepared>();

export function prepare(text: string, channel: Channel): Prepared {
  const parts = outlineOf(text, channel);
  return channel === "operator" ? { text, channel, parts } : { text, channel, sections: packed(parts) };
}

/** However often `work` indexes the prepared text, it is not cut again. */
export async function withPrepared<T>(prepared: Prepared, work: () => Promise<T>): Promise<T> {
  ahead.add(prepared);
  try {
    return await work();
  } finally {
    ahead.delete(prepared);
  }
}

export function partsIn(text: string, channel: Channel): Part[] {
  for (const made of ahead) if ("parts" in made && made.channel === channel && made.text === text) return made.parts;
  return outlineOf(text, channel);
}

export function sectionsIn(text: string): Cut[][] {
  for (const made of ahead) if ("sections" in made && made.text === text) return made.sections;
  return packed(outlineOf(text, "content"));
}
