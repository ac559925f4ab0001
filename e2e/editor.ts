import { expect, type Locator, type Page } from "@playwright/test";

export const editorIn = (within: Page | Locator) => within.getByRole("textbox", { name: "Pack" });

/** Replaces the whole text, as a paste does. The editor draws only the lines in view, so `fill` would not. */
export async function paste(within: Page | Locator, text: string) {
  const editor = editorIn(within);
  await editor.press("ControlOrMeta+a");
  await editor.page().keyboard.insertText(text);
  await expect(within.getByRole("region", { name: "Pack editor" })).toHaveAttribute("aria-busy", "false");
}
