import { randomBytes } from "node:crypto";
import { expect, type Page } from "@playwright/test";
import { codeIn } from "@/components/join/code";
import { loginCommand } from "@/components/settings/snippets";
import { Client, pathOf } from "@/lib/client/client";
import { createAgentKey, enrol, invite, move, signCase, signIn, type Signatory } from "@/lib/client/signing";
import { keyPairFromSeed } from "@/lib/authority/keys";
import { keyIdOf, type PersonKind } from "@/lib/schema/person";
import type { Deployment } from "./deployment";

/** Someone who works without a browser, to set the scene for the person whom a test follows. */
export async function enrolByApi(url: string, code: string, name: string, seed = randomBytes(32)) {
  const { key, signer } = keyPairFromSeed(seed);
  await enrol(new Client({ url }), { code, name, key, label: "test key" });
  return signInByApi(url, signer);
}

export async function signInByApi(url: string, signer: Signatory["signer"]) {
  const { token, person } = await signIn({ client: new Client({ url }), signer });
  const by = { client: new Client({ url, token }), signer };
  const file = (id: string) => by.client.call("getCaseFile", { id });
  return {
    ...by,
    token: token!,
    agentKey: async (role: string) => (await createAgentKey(by, { role })).key,
    invite: async (as: PersonKind) => (await invite(by, { as })).code,
    approve: async (id: string) => signCase(by, await file(id), { type: "approve" }),
    reject: async (id: string, reason: string) => signCase(by, await file(id), { type: "reject", reason }),
    async logInCli(deployment: Deployment) {
      const { code } = await invite(by, { person: person.id });
      const [, ...args] = loginCommand(url, code, person.name).split(" ");
      expect(await deployment.cli(...args)).toMatchObject({ code: 0 });
    },
    async apply(source: string) {
      const { pack, base } = await by.client.call("previewAmendment", { body: { source } });
      return move(by, { type: "amend", pack, base, source });
    },
  };
}
export type Person = Awaited<ReturnType<typeof signInByApi>>;

/** Leaves a browser as the page for joining does, with a key and a session, but on no page yet. */
export async function joinByApi(page: Page, { url, setupLink }: Deployment, name: string, code = codeIn(setupLink)) {
  const seed = randomBytes(32);
  const person = await enrolByApi(url, code, name, seed);
  const { ledger } = await person.client.call("getInstance");
  const { key } = keyPairFromSeed(seed);
  const cookie = { name: ledger.replace("/", "_"), value: person.token, domain: "localhost", path: "/api" };
  await page.context().addCookies([{ ...cookie, httpOnly: true, sameSite: "Strict" }]);

  // Any document of the origin reaches its storage, and this one loads no scripts.
  await page.goto(pathOf("getInstance"));
  await page.evaluate(
    async ({ d, ...held }) => {
      const jwk = { kty: "OKP", crv: "Ed25519", x: held.publicKey, d };
      const privateKey = await crypto.subtle.importKey("jwk", jwk, "Ed25519", false, ["sign"]);
      await new Promise((resolve, reject) => {
        const opening = indexedDB.open("countersign", 1);
        opening.onupgradeneeded = () =>
          opening.result.createObjectStore("keys", { keyPath: "id" }).add({ ...held, privateKey });
        opening.onsuccess = () => resolve(opening.result.close());
        opening.onerror = () => reject(opening.error);
      });
    },
    { id: keyIdOf(key), ledger, name, publicKey: key.publicKey, d: seed.toString("base64url") },
  );
  return person;
}
