import type { Page } from "@playwright/test";

export async function drop(page: Page, files: Record<string, string>) {
  const dataTransfer = await page.evaluateHandle((texts) => {
    const transfer = new DataTransfer();
    for (const [name, text] of Object.entries(texts)) transfer.items.add(new File([text], name));
    return transfer;
  }, files);
  await page.getByRole("main").dispatchEvent("drop", { dataTransfer });
}
