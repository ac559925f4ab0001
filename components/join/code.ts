/** The code in a join link, in a link's fragment, or on its own. */
export function codeIn(text: string): string {
  const mark = text.indexOf("#");
  if (mark < 0) return text.trim();
  const fragment = text
    .slice(mark + 1)
    .replaceAll("+", "%2B")
    .replaceAll("&", "%26");
  // Unlike decodeURIComponent, this does not throw on a link that was cut short.
  return (new URLSearchParams(`code=${fragment}`).get("code") ?? "").trim();
}
