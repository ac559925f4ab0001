import { escapesIn } from "./decoders/escapes";
import { invisiblesIn } from "./decoders/invisible";
import { rewrittenLayers, type Decoded, type Layer } from "./decoders/layer";
import { radixLayers } from "./decoders/radix";

type Peeled = (margin: number) => Layer[];

function peel(text: string): Peeled {
  const [radix, escapes, { carried, breaks }] = [radixLayers(text), escapesIn(text), invisiblesIn(text)];
  return (margin) => [
    ...radix,
    ...rewrittenLayers(text, escapes, margin),
    ...carried,
    ...rewrittenLayers(text, breaks, margin),
  ];
}

const WORTH_KEEPING = 1024;
let last: { text: string; peeled: Peeled } | undefined;

/** One scanner after another reads the same text. It may hold secrets, so it is kept only until the caller yields. */
function peelOnce(text: string): Peeled {
  if (text.length < WORTH_KEEPING) return peel(text);
  if (!last) queueMicrotask(() => (last = undefined));
  if (last?.text !== text) last = { text, peeled: peel(text) };
  return last.peeled;
}

/**
 * The decodings of a text, two deep, each able to locate its parts in the original.
 * `margin` is how much plain text to keep around escapes, for a scanner that reads across words.
 */
export function layers(text: string, margin = 0): Layer[] {
  const outer = peelOnce(text)(margin);
  const inner = outer.flatMap((parent) =>
    peel(parent.text)(margin).flatMap((child): Layer[] => {
      const { start, end } = parent.locate(child);
      // The outer decoding left this part alone, so it has been decoded already.
      if (text.slice(start, end) === parent.text.slice(child.start, child.end)) return [];
      return [
        {
          encoding: parent.encoding,
          text: child.text,
          start,
          end,
          locate: (span) => parent.locate(child.locate(span)),
        },
      ];
    }),
  );
  return [...outer, ...inner];
}

/**
 * The readable text that is hidden in spans of `text`, sorted by start. A value that was encoded twice appears once
 * for each step, under the name of the outer encoding, so spans may overlap.
 *
 * @example decodings("see ZXhhbXBsZS5vcmc=") // [{ encoding: "base64", text: "example.org", start: 4, end: 20 }]
 */
export function decodings(text: string): Decoded[] {
  return layers(text)
    .map(({ encoding, text, start, end }) => ({ encoding, text, start, end }))
    .sort((a, b) => a.start - b.start);
}
