import { Agent, request } from "node:http";
import type { Json, JsonObject } from "@/lib/base/json";
import { createAgentKey, type Signatory } from "@/lib/client/signing";

const agent = new Agent({ keepAlive: true });

export type Call = { tool: string; args: JsonObject };
type Answer = { id: string; redeemed?: boolean };

/** A coding agent's side of one run, with as little work of its own as can be. The plain server takes the same requests. */
export class Coder {
  private run = "";
  private cwd?: string;

  constructor(
    private readonly url: string,
    private readonly key: string,
  ) {}

  static async of(url: string, owner: Signatory): Promise<Coder> {
    return new Coder(url, (await createAgentKey(owner, { role: "coding" })).key);
  }

  async open(instruction: string, cwd?: string): Promise<this> {
    this.run = (await this.post("runs", { instruction, cwd })).id;
    this.cwd = cwd;
    return this;
  }

  instruct(text: string): Promise<unknown> {
    return this.post(`runs/${this.run}/instructions`, { text });
  }

  observe(text: string, source: string): Promise<unknown> {
    return this.post(`runs/${this.run}/observations`, { text, source });
  }

  /** The case's id, if the call may run. */
  async propose(call: Call, cwd = this.cwd): Promise<string | undefined> {
    const body = { tool: call.tool, args: call.args, facts: { cwd }, redeem: true };
    const { id, redeemed } = await this.post(`runs/${this.run}/cases`, body);
    return redeemed ? id : undefined;
  }

  /** A refusal is cheap, and must never count as work done. */
  async require(call: Call): Promise<string> {
    const id = await this.propose(call);
    if (id === undefined) throw new Error(`Not allowed: ${JSON.stringify(call).slice(0, 200)}`);
    return id;
  }

  report(id: string, result: Json, ok = true): Promise<unknown> {
    return this.post(`cases/${id}/receipt`, { ok, result });
  }

  private post(path: string, body: object): Promise<Answer> {
    const headers = { authorization: `Bearer ${this.key}`, "content-type": "application/json" };
    return new Promise((resolve, reject) => {
      const outgoing = request(`${this.url}/api/v1/${path}`, { method: "POST", agent, headers }, (response) => {
        let text = "";
        response.setEncoding("utf8").on("data", (chunk: string) => (text += chunk));
        response.on("end", () => {
          if (response.statusCode === 200) resolve(JSON.parse(text) as Answer);
          else reject(new Error(`${path}: ${text}`));
        });
      });
      outgoing.on("error", reject).end(JSON.stringify(body));
    });
  }
}
