/** Where to cut text so that at most `chars` characters and `lines` lines come first. No character is split. */
export function excerptEnd(text: string, chars: number, lines = Infinity): number {
  const head = text.slice(0, chars).split("\n").slice(0, lines).join("\n");
  const splitsPair = (text.codePointAt(head.length - 1) ?? 0) > 0xffff;
  return head.length + (splitsPair ? 1 : 0);
}
