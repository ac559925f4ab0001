import { execFile } from "node:child_process";
import { randomBytes } from "node:crypto";
import { mkdir, readdir, readFile, writeFile } from "node:fs/promises";
import path from "node:path";
import { promisify } from "node:util";
import type { Page } from "@playwright/test";
import { keyPairFromSeed } from "@/lib/authority/keys";
import { sign } from "@/lib/authority/signature";
import { Client } from "@/lib/client/client";
import { beginTrip } from "@/lib/client/sign-on";
import { ServerKey } from "@/server/identity/server-key";
import { forge, historyOf } from "@/test/forge";
import { CLIENT_ID, CLIENT_SECRET, startProvider, type Account } from "@/test/provider";
import { countersign, type Deployment } from "./deployment";
import { expect, test as base } from "./fixtures";
import { expectSound } from "./page-checks";
import { joinByApi } from "./people-by-api";
import { addAuthenticator, button, holds, openRun, region, snippet } from "./steps";

const PACK = `
pack: company
tools:
  announce: { kind: write, says: "Announce {text}" }
  scale: { kind: write, risk: high, says: "Scale production to {replicas} replicas" }
rules:
  - { id: look, tool: announce, then: hold, because: Its owner reads it first. }
  - id: production
    tool: scale
    then: hold
    approvers: web
    escalate: { after: 0.05, to: oncall }
    because: It changes production.
roles:
  engineer: { tools: [announce, scale], openTo: [web, data] }
`;
const MAPPING = ["Web=member:web", "Data=member:data", "Data leads=approver:data", "On call=approver:oncall"];

const accounts: Record<string, Account> = {
  ada: { name: "Ada", groups: ["Web", "Canteen"] },
  bo: { name: "Bo", groups: ["Data"] },
  cy: { name: "Cy", groups: ["On call"] },
  di: { name: "Di", groups: ["Data leads"] },
  ed: { name: "Ed", groups: ["Canteen"] },
};

const test = base.extend<{ provider: Awaited<ReturnType<typeof startProvider>> }>({
  provider: async ({ deployment }, use) => {
    const provider = await startProvider(`${deployment.url}/sso`, accounts);
    await use(provider);
    await provider.close();
  },
});
test.use({ started: false });

async function signOn(page: Page, account: string, from = "/") {
  await page.goto(from);
  await button(page, "Use single sign-on").click();
  await page.getByLabel("Account").fill(account);
  await button(page, "Sign in").click();
}

/** Pastes the page's command into a shell on a laptop of its own. */
async function connect(page: Page, deployment: Deployment, name: string) {
  await button(page, "Connect my coding agent").click();
  await button(page, "Sign and show the command").click();
  const command = await snippet(page, "Command for a terminal");
  const [home, workspace] = [path.join(deployment.folder, name), path.join(deployment.folder, `${name}-project`)];
  await Promise.all([mkdir(home), mkdir(workspace)]);
  const own = {
    HOME: home,
    COUNTERSIGN_HOME: path.join(home, ".countersign"),
    COUNTERSIGN_PASSPHRASE: "a long phrase",
  };
  const env = { ...deployment.options.env, ...own, NODE: process.execPath, PROGRAM: countersign };
  const shell = (line: string) =>
    promisify(execFile)("sh", ["-c", `countersign() { "$NODE" "$PROGRAM" "$@"; }\n${line}`], { cwd: workspace, env });
  const { stdout } = await shell(`${command} --role engineer`);
  const { key } = JSON.parse(await readFile(/Key {2,}(\S+key\.json)\nRestart/.exec(stdout)![1]!, "utf8"));
  await button(page, "Done").click();
  await page.getByRole("link", { name: "Go to the inbox" }).click();
  return { shell, ...(await openRun({ url: deployment.url, workspace }, key, `Help ${name} with the launch`)) };
}

test("a company runs on it", async ({ page, newPerson, deployment, provider }) => {
  await deployment.start({ COUNTERSIGN_SSO_CLIENT_SECRET: CLIENT_SECRET });
  const [ada, bo, cy] = await Promise.all([newPerson(), newPerson(), newPerson()]);
  await Promise.all([ada, bo, cy].map(addAuthenticator));
  const inFolder = (name: string) => path.join(deployment.folder, name);

  await test.step("governance trusts the provider, and then its next key", async () => {
    const owner = await joinByApi(page, deployment, "Owner");
    await owner.logInCli(deployment);
    await writeFile(inFolder("company.yaml"), PACK);
    const terms = ["--issuer", provider.issuer, "--client-id", CLIENT_ID, "--within", "40s"];
    const [applied, trusted] = await Promise.all([
      deployment.cli("apply", "company.yaml"),
      deployment.cli("sso", "trust", ...terms, ...MAPPING.flatMap((line) => ["--map", line])),
    ]);
    expect(applied).toMatchObject({ code: 0 });
    expect(trusted).toMatchObject({ code: 0, stdout: expect.stringContaining("Web as a member in web") });

    provider.rotate();
    await page.goto("/settings");
    await button(region(page, "Single sign-on"), "Change…").click();
    await page.getByLabel("Signing keys").fill(await (await fetch(`${provider.issuer}/jwks`)).text());
    await button(page, "Sign the trust").click();
    await expect(region(page, "Single sign-on")).toContainText("key-1, key-2");
  });

  await test.step("someone in no mapped group is told so", async () => {
    await signOn(cy, "ed");
    await expect(cy.getByText("you are in 1 group there (Canteen), and none gives access here")).toBeVisible();
    await cy.context().clearCookies();
  });

  const [web, data] = await test.step("two groups join, and each member connects an agent", () =>
    Promise.all(
      (
        [
          [ada, "ada", "Ada, a member in web"],
          [bo, "bo", "Bo, a member in data"],
        ] as const
      ).map(async ([member, account, who]) => {
        await signOn(member, account);
        await expect(member.getByText(`You are ${who}.`)).toBeVisible();
        await button(member, "Create my key").click();
        return connect(member, deployment, account);
      }),
    ));

  await test.step("each sees and clears only what is theirs", async () => {
    const [hers, his] = [
      await web!.propose("announce", { text: "the site" }),
      await data!.propose("announce", { text: "the report" }),
    ];
    const members = [
      [ada, web!, hers, his],
      [bo, data!, his, hers],
    ] as const;
    for (const [member, , own] of members) await expect(holds(member)).toHaveText([new RegExp(own.says)]);
    await Promise.all(
      members.map(async ([member, agent, own, other]) => {
        await holds(member).click();
        await button(member, "Approve and sign").click();
        expect(await agent.client.call("getCase", { id: own.id, query: { wait: 20 } })).toMatchObject({
          status: "allowed",
        });
        await member.goto(`/cases/${other.id}`);
        await expect(member.getByText("There is no such case.")).toBeVisible();
      }),
    );
  });

  // The next step goes on while the server finds out.
  delete accounts.bo;

  const corrected = await test.step("a high-risk hold escalates, and is corrected and signed on a phone", async () => {
    const held = await web!.propose("scale", { replicas: 400 });
    expect(held).toMatchObject({ status: "held", risk: "high" });
    await ada.goto(`/cases/${held.id}`);
    await expect(ada.getByText("Escalated to oncall")).toBeVisible();
    await expect(button(ada, "Approve and sign")).toHaveCount(0);

    await cy.setViewportSize({ width: 375, height: 667 });
    await signOn(cy, "cy", `/cases/${held.id}`);
    await expect(cy.getByText("You are Cy, an approver in oncall.")).toBeVisible();
    await expectSound(cy, "once");
    await button(cy, "Create my key").click();
    await expect(cy.getByRole("heading", { level: 1 })).toHaveText("Scale production to 400 replicas");

    await button(cy, "Change and approve").click();
    await cy.getByRole("dialog").getByLabel("replicas").fill("4");
    await button(cy, "Check the change").click();
    await button(cy, "Sign the change").click();
    await expect(cy.getByRole("heading", { level: 1 })).toHaveText("Scale production to 4 replicas");
    await expect(async () => {
      await region(cy, "Signatures").evaluate((panel) => panel.scrollIntoView({ block: "center" }));
      await button(cy, "Approve and sign").click({ timeout: 500 });
    }).toPass({ intervals: [0], timeout: 30_000 });
    await expect(cy.locator("[data-thumb-bar]")).toContainText("Allowed");

    const { correction } = await web!.client.call("getCase", { id: held.id });
    expect(correction).toMatchObject({ args: { replicas: 4 } });
    await web!.call("scale", { replicas: 4 }, "Scaled.");
    return correction!.case;
  });

  await test.step("a leaver loses their session, their command line and their agent", async () => {
    await expect(bo.getByRole("heading", { name: "Sign in" })).toBeVisible({ timeout: 40_000 });
    await button(bo, "Sign in with a passkey").click();
    await expect(bo.getByText("has not vouched for you")).toBeVisible();
    await expect(data!.propose("announce", { text: "more" })).rejects.toThrow("paused");
    await expect(data!.shell("countersign inbox")).rejects.toThrow("has not vouched for you");
    expect((await web!.propose("announce", { text: "more" })).status).toBe("held");
  });

  await test.step("the bundle verifies, and fails if a signer is outside the rule's group", async () => {
    const stranger = new Client({ url: deployment.url });
    const { key, signer } = keyPairFromSeed(randomBytes(32));
    const { ledger } = await stranger.call("getInstance");
    const statement = { v: 1, type: "enrol", ledger, name: "Di", key, label: "Laptop" } as const;
    const { url, trip } = await beginTrip(stranger, statement);
    const answer = { state: trip.state, verifier: trip.verifier, query: await provider.visit(url, "di") };
    const outsider = (await stranger.call("enrolBySignOn", { body: { ...answer, statement } })).person;

    expect(await deployment.cli("export", "--out", "ledger.jsonl")).toMatchObject({ code: 0 });
    const history = historyOf(await readFile(inFolder("ledger.jsonl"), "utf8"));
    const signing = history.find(({ entry }) => entry.type === "case.signed" && entry.case === corrected)!;
    const joining = history.find(({ entry }) => entry.person === outsider.id)!;
    signing.entry.by = outsider.id;
    signing.blobs.signed.value = await sign(signing.blobs.signed.value.statement, signer);
    const before = history.slice(0, history.indexOf(signing));
    const file = (await readdir(inFolder("data"))).find((name) => /^signing-key.*\.pem$/.test(name))!;
    const [serverKey] = ServerKey.parse(await readFile(inFolder(`data/${file}`), "utf8"), file);
    signing.entry.time = joining.entry.time;
    await writeFile(inFolder("forged.jsonl"), await forge(serverKey!, [...before, joining, signing]));

    const [honest, forged] = await Promise.all(
      ["ledger.jsonl", "forged.jsonl"].map((name) => deployment.cli("verify", name)),
    );
    expect(honest).toMatchObject({ code: 0 });
    expect(forged!.code).not.toBe(0);
    expect(forged!.stdout + forged!.stderr).toMatch(/Only someone in web.* can approve this/);
  });
});
