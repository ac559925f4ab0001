import { fromBase64Url, toBase64Url } from "@/lib/base/bytes";

// An edited pack travels in the URL's fragment, which a browser sends to no server.

/** Deflate can expand a thousandfold, so this also bounds what a link can make the page unpack. */
const MAX_FRAGMENT_CHARS = 16_000;

/** A pack that is too long for a link leaves only its name, so that whoever opens the link is told. */
export async function fragmentOf(pack: string, text: string): Promise<string> {
  const packed = new Blob([text]).stream().pipeThrough(new CompressionStream("deflate"));
  const fragment = `#${pack}=${toBase64Url(new Uint8Array(await new Response(packed).arrayBuffer()))}`;
  return fragment.length > MAX_FRAGMENT_CHARS ? `#${pack}=` : fragment;
}

export async function editIn(fragment: string, longest: number): Promise<{ pack: string; text: string } | undefined> {
  const [, pack, data] = /^#([\w.-]+)=(.*)$/.exec(fragment) ?? [];
  if (pack === undefined || data === undefined) return undefined;
  try {
    if (fragment.length > MAX_FRAGMENT_CHARS) throw new RangeError("The fragment is too long.");
    const packed = new Blob([fromBase64Url(data)]).stream();
    const text = await new Response(packed.pipeThrough(new DecompressionStream("deflate"))).text();
    if (text.length > longest) throw new RangeError("The pack is too long.");
    return { pack, text };
  } catch (cause) {
    const message = "The edited pack in this link is cut off or too long, so the unedited one is shown.";
    throw new Error(message, { cause });
  }
}
