import { expect, test } from "./fixtures";
import { button, holds, join } from "./steps";

test("every page runs under a policy that stops other scripts", async ({ page, deployment }) => {
  const violations: string[] = [];
  await page.exposeFunction("violated", (what: string) => violations.push(what));
  await page.addInitScript(`addEventListener("securitypolicyviolation", (e) => violated(e.blockedURI))`);
  await join(page, deployment.setupLink, "Owner");
  await button(page, "Run the demo").click();
  const held = (await holds(page).getAttribute("href")) ?? "";

  const pages = "search capabilities constitution ledger settings roles runs/x halts/x lab verify join nowhere";
  const addresses = ["/", held, ...pages.split(" ").map((name) => `/${name}`)];
  const nonces = new Set<string | undefined>();
  for (const address of addresses) {
    const response = await page.goto(address);
    const policy = response?.headers()["content-security-policy"] ?? "";
    expect(policy, address).toContain("frame-ancestors 'none'");
    nonces.add(/script-src 'self' 'nonce-(\w+)';/.exec(policy)?.[1]);
    await page.waitForFunction("window.next?.router && document.documentElement.dataset.theme");
  }
  expect([...nonces].filter(Boolean)).toHaveLength(addresses.length);
  expect(violations).toEqual([]);

  // The refusal below is logged, and is no fault.
  page.context().removeAllListeners("console");
  await page.evaluate(`document.body.insertAdjacentHTML("beforeend", '<img src="data:," onerror="window.ran = 1">')`);
  await expect.poll(() => violations).toEqual(["inline"]);
  expect(await page.evaluate("window.ran")).toBeUndefined();
});
