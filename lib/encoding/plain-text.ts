/** As it would be had it been saved with no byte order mark, and with line feeds alone. */
export function plainText(text: string): string {
  return text.replace(/^\uFEFF/, "").replace(/\r\n?/g, "\n");
}
