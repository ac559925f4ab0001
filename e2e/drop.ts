import type { Page } from "@playwright/test";

export async function drop(page: Page, files: Record<string, string>) {
  const dataTransfer = await page.evaluateHandle((texts) => {
    const transfer = new DataTransfer();
    for (const [name, text] of Object.entries(texts)) transfer.items.add(new File([text], name));
    return transfer;
  }, files);
  await page.getByRole("main").dispatchEvent("drop", { dataTransfer });
}

/** A script cannot make a folder to drop, so the browser is asked to. It is let go as it reaches another element. */
export async function dropFromDisk(page: Page, ...files: string[]) {
  const browser = await page.context().newCDPSession(page);
  for (const type of ["dragEnter", "dragOver", "drop"] as const)
    await browser.send("Input.dispatchDragEvent", {
      type,
      x: 200,
      y: type === "drop" ? 2 : 90,
      data: { items: [], files, dragOperationsMask: 1 },
    });
}
