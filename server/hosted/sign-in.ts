import type { AuthProvider, FetchLike } from "@modelcontextprotocol/client";
import { randomHex } from "@/lib/base/bytes";
import { Refusal } from "@/lib/base/errors";
import { hashJson, sha256 } from "@/lib/base/hash";
import { MINUTE_MS } from "@/lib/base/time";
import type { SignInAnswer, SignInView } from "@/lib/client/routes/upstreams";
import type { UpstreamSignIn } from "../context";
import { SignInFault } from "../gateway/upstream";
import { logLine } from "../log";
import { asErrorCode, begin, faultOf, finish, renew, revoke, type Grant, type Site } from "./oauth";
import type { Sealed } from "./sealed";

const PENDING_MS = 10 * MINUTE_MS;
/** An upstream may repeat a token that has since been replaced. */
const REMEMBERED_SECRETS = 24;

type Person = { id: string; name: string };
type Stored = Grant & { by?: string; time: string };

/** A hosted upstream's OAuth tokens. Every request reads them afresh, so all nodes sign in and out together. */
export class SignIn implements UpstreamSignIn {
  private readonly row: string;
  private readonly met = new Set<string>();
  private renewal?: Promise<void>;

  constructor(
    private readonly name: string,
    private readonly site: Site,
    private readonly sealed: Sealed,
    private readonly now: () => string,
  ) {
    // A token is never sent to another address than the one that it was given for.
    const { grant, clientId = null, issuer = null, scope = null } = site.oauth;
    this.row = `grant ${hashJson([name, site.url.href, grant, clientId, issuer, scope])}`;
  }

  /** Those that this node has handled. */
  get secrets(): string[] {
    return [...this.met];
  }

  /** The options by which a transport sends the token, and has it renewed when the upstream refuses it. */
  forTransport(): { authProvider: AuthProvider; fetch: FetchLike } {
    const sentWith = new WeakMap<Response, string | null>();
    return {
      async fetch(url, init): Promise<Response> {
        const response = await fetch(url, init);
        sentWith.set(response, new Headers(init?.headers).get("authorization"));
        return response;
      },
      authProvider: {
        token: async () => {
          const token = (await this.read())?.tokens?.access_token;
          if (token !== undefined || this.site.oauth.grant === "client_credentials") return token;
          throw new SignInFault("nobody is signed in to it. Someone who governs can sign in under Settings");
        },
        onUnauthorized: ({ response }) =>
          (this.renewal ??= this.renew(response, sentWith.get(response)).finally(() => (this.renewal = undefined))),
      },
    };
  }

  async view(): Promise<SignInView> {
    const stored = await this.read();
    if (this.site.oauth.grant === "client_credentials") return { state: "unattended" };
    if (!stored) return { state: "signed-out" };
    return { state: stored.tokens ? "signed-in" : "lapsed", by: stored.by, time: stored.time };
  }

  async begin(person: Person): Promise<string> {
    if (this.site.oauth.grant === "client_credentials")
      throw new Refusal("conflict", `${this.name} signs in by itself, with its client's credentials.`);
    const state = `${this.name}.${randomHex(32)}`;
    const { address, grant } = await begin(this.site, state).catch((error: unknown) => this.refuse(error));
    await this.sealed.set(this.pending(person, state), grant, PENDING_MS);
    return address;
  }

  /** Only the person who began it can, and once. */
  finish(person: Person, { state, code, iss, error }: SignInAnswer): Promise<void> {
    return this.sealed.alone(this.row, async () => {
      const begun = await this.sealed.get<Grant>(this.pending(person, state));
      if (!begun) throw new Refusal("not_found", "This sign-in was begun by someone else, or is over. Start it again.");
      await this.sealed.delete(this.pending(person, state));
      if (code === undefined) this.refuse(new SignInFault(`its provider answered ${asErrorCode(error ?? "")}`));
      const grant = await finish(this.site, begun, { code, iss }).catch((fault: unknown) => this.refuse(fault));
      await this.sealed.set(this.row, { ...grant, by: person.name, time: this.now() } satisfies Stored);
      logLine("info", `upstream ${this.name}`, `${person.id} signed in.`);
    });
  }

  /** The tokens go first, so that a provider that is down keeps nobody signed in. */
  async signOut(person: Person): Promise<void> {
    const stored = await this.sealed.alone(this.row, async () => {
      const stored = await this.read();
      await this.sealed.delete(this.row);
      return stored;
    });
    logLine("info", `upstream ${this.name}`, `${person.id} signed out.`);
    await revoke(this.site, stored ?? {}).catch(() => {
      const remedy = "Take back Countersign's access in the account's settings there.";
      throw new Refusal(
        "conflict",
        `${this.name} is disconnected, but its provider did not revoke the tokens. ${remedy}`,
      );
    });
  }

  /** One node at a time, since a provider may end the whole grant when a refresh token is used twice. */
  private async renew(refusal: Response, sent?: string | null): Promise<void> {
    const renewing = this.sealed.alone(this.row, async () => {
      const stored = await this.read();
      const isUnattended = this.site.oauth.grant === "client_credentials";
      if (stored?.tokens ? sent !== `Bearer ${stored.tokens.access_token}` : !isUnattended) return;
      const grant = await renew(this.site, stored ?? {}, refusal);
      await this.sealed.set(this.row, { ...grant, by: stored?.by, time: stored?.time ?? this.now() } satisfies Stored);
    });
    await renewing.catch((error: unknown) => {
      throw faultOf(error);
    });
  }

  private async read(): Promise<Stored | undefined> {
    const stored = await this.sealed.get<Stored>(this.row);
    const { access_token, refresh_token, id_token } = stored?.tokens ?? {};
    for (const secret of [access_token, refresh_token, id_token, stored?.client?.client_secret]) {
      if (!secret) continue;
      this.met.delete(secret);
      this.met.add(secret);
    }
    for (const old of this.secrets.slice(0, -REMEMBERED_SECRETS)) this.met.delete(old);
    return stored;
  }

  private pending({ id }: Person, state: string): string {
    return `pending ${sha256(`${this.row} ${id} ${state}`)}`;
  }

  private refuse(error: unknown): never {
    throw new Refusal("conflict", `The sign-in to ${this.name} failed: ${faultOf(error).message}.`);
  }
}
