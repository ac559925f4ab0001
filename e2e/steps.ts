import { expect, type Locator, type Page } from "@playwright/test";
import { Client } from "@/lib/client/client";
import type { Facts } from "@/lib/schema/action";
import type { Json, JsonObject } from "@/lib/base/json";
import type { Deployment } from "./deployment";

export const button = (within: Page | Locator, name: string | RegExp) => within.getByRole("button", { name });
export const region = (page: Page, name: string) => page.getByRole("region", { name });
export const holds = (page: Page) => page.getByRole("list", { name: "Held cases" }).getByRole("link");
export const snippet = (page: Page, name: string) =>
  page.getByRole("figure", { name, exact: true }).locator("pre").innerText();

export async function addAuthenticator(page: Page) {
  const devtools = await page.context().newCDPSession(page);
  await devtools.send("WebAuthn.enable");
  await devtools.send("WebAuthn.addVirtualAuthenticator", {
    options: {
      protocol: "ctap2",
      transport: "internal",
      hasResidentKey: true,
      hasUserVerification: true,
      isUserVerified: true,
    },
  });
}

export async function join(page: Page, link: string, name: string, key: "passkey" | "browser" = "browser") {
  if (key === "passkey") await addAuthenticator(page);
  await page.goto(link);
  await page.getByLabel("Your name").fill(name);
  await page.getByRole("radio", { name: key === "passkey" ? "A passkey" : "A key held by this browser" }).check();
  await button(page, "Create my key").click();
  await expect(page.getByRole("heading", { name: "Inbox", level: 1 })).toBeVisible();
}

/** Goes to a page by the menu, which costs far less than a load. */
export async function openPage(page: Page, name: string) {
  const pages = page.getByRole("navigation", { name: "Pages" });
  const link = pages.getByRole("link", { name });
  await pages.waitFor();
  if (!(await link.isVisible())) await button(pages, "More").click();
  await follow(page, link);
}

/** Goes to a tab of the present page by its link. */
export const openTab = (page: Page, query: string) =>
  follow(page, page.getByRole("main").getByRole("navigation").locator(`a[href$="?${query}"]`));

async function follow(page: Page, link: Locator) {
  const address = await link.getAttribute("href");
  await link.click();
  await expect(page).toHaveURL(address!);
}

/** Opens a dialog, gives the reason and confirms. */
export async function withReason(page: Page, open: string, reason: string, confirm: string) {
  await button(page, open).click();
  await page.getByRole("dialog").getByLabel("Reason").fill(reason);
  await button(page.getByRole("dialog"), confirm).click();
}

export async function invite(page: Page, as: "Approver" | "Auditor" | "Security officer") {
  await page.goto("/settings");
  await button(page, "Invite someone").click();
  await page.getByRole("radio", { name: new RegExp(`^${as}`) }).check();
  await button(page, "Sign the invitation").click();
  return snippet(page, "Link for a browser");
}

export async function createAgentKey(page: Page, role: string) {
  await page.goto("/settings?tab=agents");
  await button(page, "Create a key").click();
  await page.getByLabel("Role", { exact: true }).selectOption(role);
  await page.getByRole("dialog").getByLabel("Owner", { exact: true }).selectOption("");
  await button(page, "Sign and create").click();
  return snippet(page, "Agent key");
}

/** Enrols the command line as another key of whoever is signed in. */
export async function logInCli(page: Page, deployment: Deployment) {
  await page.goto("/settings");
  await button(page, "Add a device or the CLI").click();
  await button(page, "Sign and make a code").click();
  const [, ...args] = (await snippet(page, "Command for a terminal")).split(" ");
  expect(await deployment.cli(...args)).toMatchObject({ code: 0 });
}

/** An agent that calls the HTTP API, in one run. */
export async function openRun(
  { url, workspace }: Pick<Deployment, "url" | "workspace">,
  key: string,
  instruction = "Do the task",
) {
  const client = new Client({ url, token: key });
  const { id } = await client.call("openRun", { body: { instruction, cwd: workspace } });
  const propose = (tool: string, args: JsonObject, facts?: Facts) =>
    client.call("propose", { id, body: { tool, args, facts } });
  const overwrite = (name: string, before: string, after: string, more: JsonObject = {}) => {
    const path = `${workspace}/${name}`;
    return propose(
      "write_file",
      { path, content: after, ...more },
      { files: { [path]: { exists: true, type: "file", text: before } } },
    );
  };
  /** Proposes, runs and reports a call that must be allowed. */
  const call = async (tool: string, args: JsonObject, result: Json) => {
    const proposed = await client.call("propose", { id, body: { tool, args, redeem: true } });
    expect(proposed.status, proposed.because ?? tool).toBe("allowed");
    await client.call("report", { id: proposed.id, body: { ok: true, result } });
  };
  const observe = (text: string) => client.call("observe", { id, body: { text, source: "an email" } });
  return { run: id, client, propose, overwrite, call, observe };
}
