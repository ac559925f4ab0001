import { newKey } from "@/cli/key-file";
import { createAgentKey, enrol, invite, move, signCase } from "@/lib/client/signing";
import { passkeyFor } from "@/test/passkey";
import { PUBLIC_URL, SETUP_CODE, type Gate } from "../gate";

export const PASSPHRASE = "a passphrase for tests";

export type Cast = Awaited<ReturnType<typeof enrolCast>>;

/** The people of a release's ledger, and a way to make its agents. */
export async function enrolCast(gate: Gate) {
  async function join(code: string, name: string, { key, signer } = newKey(undefined).pair) {
    const session = await enrol(gate.clientFor(), { code, name, key, label: "test key" });
    const by = { client: gate.clientFor(session.token), signer };
    const sign = async (id: string, act) => signCase(by, await by.client.call("getCaseFile", { id }), act);
    return {
      ...by,
      id: session.person.id,
      keyId: session.key,
      token: session.token,
      approve: (id: string) => sign(id, { type: "approve" }),
      reject: (id: string) => sign(id, { type: "reject", reason: "Not this one." }),
      async apply(source: string) {
        const { pack, base } = await by.client.call("previewAmendment", { body: { source } });
        return move(by, { type: "amend", pack, base, source });
      },
    };
  }

  const keys = { owner: newKey(undefined), approver: newKey(PASSPHRASE) };
  const owner = await join(SETUP_CODE, "Olu", keys.owner.pair);
  const codeFor = async (whom) => (await invite(owner, whom)).code;

  async function agent(role: string, options = {}, opening = {}) {
    const { key } = "key" in options ? options : await createAgentKey(owner, { role, ...options });
    const client = gate.clientFor(key);
    async function open(more = {}) {
      const body = { instruction: "Pay A, and handle the rest.", cwd: "/workspace", ...opening, ...more };
      const { id: run, agent: id } = await client.call("openRun", { body });
      const propose = (tool: string, args = {}, more = {}) =>
        client.call("propose", { id: run, body: { tool, args, ...more } });
      return {
        ...{ id, key, client, run, open, propose },
        observe: (text: string) => client.call("observe", { id: run, body: { text, source: "a page" } }),
        /** Takes an action as far as the gate and its signers let it go. */
        async act(tool: string, args = {}, { signers = [], ok = true, result = "Done.", ...more } = {}) {
          const { id } = await propose(tool, args, more);
          for (const signer of signers) await signer.approve(id);
          const { capability } = await client.call("getCase", { id });
          if (!capability) return id;
          await client.call("redeem", { body: { capability, tool, args } });
          await client.call("report", { id, body: { ok, result } });
          return id;
        },
      };
    }
    return open();
  }

  return {
    keys,
    agent,
    owner,
    ownersPasskey: await join(await codeFor({ person: owner.id }), "Olu", passkeyFor(PUBLIC_URL)),
    approver: await join(await codeFor({ as: "approver", groups: ["finance"] }), "Åsa 李", keys.approver.pair),
    officer: await join(await codeFor({ as: "security" }), "Sam", passkeyFor(PUBLIC_URL)),
    auditor: await join(await codeFor({ as: "auditor" }), "Ada"),
    member: await join(await codeFor({ as: "member", groups: ["ops"] }), "Mo"),
    leaver: await join(await codeFor({ as: "approver" }), "Lee"),
  };
}
