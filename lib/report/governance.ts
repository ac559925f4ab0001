import { claimsIn, nameIn } from "@/lib/authority/provider";
import { agentIdOf } from "@/lib/authority/keys";
import { describeWaiver } from "@/lib/authority/waiver-wording";
import { sha256 } from "@/lib/base/hash";
import { isJsonObject, type Json } from "@/lib/base/json";
import type { Entry } from "@/lib/log/entry";
import { hashConstitution } from "@/lib/policy/constitution";
import { PackError, PackFile } from "@/lib/policy/pack-file";
import { fingerprintOf, type PersonKind } from "@/lib/schema/person";
import { enrolStatementSchema, grantIdOf, motionStatementSchema, type MotionStatement } from "@/lib/schema/statement";
import type { Verified } from "@/lib/verify/report";

type Person = {
  name: string;
  kind: PersonKind;
  removed?: string;
  /** The bundle withholds their ID token. */
  isUnvouched?: boolean;
  keys: { id: string; kind: string; fingerprint: string; time: string; revoked?: string }[];
};
/** One that was imported has no signed terms. */
type Waiver = { by: string[]; terms?: { says: string; reason: string } };
type PackText = { name: string; hash: string; source: string; time: string };

const part = (signed: Json | undefined, name: string): Json | undefined =>
  isJsonObject(signed) ? signed[name] : undefined;

/** Who and what governed, as a bundle's entries tell it. */
export class Governance {
  readonly people = new Map<string, Person>();
  readonly waivers = new Map<string, Waiver>();
  /** By hash, oldest first. */
  readonly constitutions = new Map<string, PackText[]>();
  /** By id. Whoever made a shared key answers for it. */
  readonly agents = new Map<string, { label: string; owner: string }>();
  inForce: string | null = null;
  private readonly packs = new Map<string, PackText>();
  private readonly proposed = new Map<string, { statement: MotionStatement; by: string[] }>();
  private readonly invited = new Map<unknown, PersonKind>();

  take({ entry, blobs }: Verified): void {
    const { type, by = "" } = entry;
    if (type === "key.enrolled") this.enrol(entry, blobs.signed);
    else if (type === "person.vouched") this.vouch(entry, blobs);
    else if (type === "agent.lent") this.agents.set(String(entry.agent), { label: "demo", owner: by });
    else if (type === "waiver.imported") this.waivers.set(String(entry.waiver), { by: [by] });
    else if (type === "pack.shipped" && typeof blobs.source === "string") {
      this.enact(nameOf(blobs.source), blobs.source, entry.time);
    } else if (type === "motion.carried") this.carry(String(entry.motion), entry.time);
    else if (type === "motion.signed") {
      const statement = motionStatementSchema.safeParse(part(blobs.signed, "statement")).data;
      const id = String(entry.motion);
      const earlier = this.proposed.get(id);
      if (statement)
        this.proposed.set(id, { statement: earlier?.statement ?? statement, by: [...(earlier?.by ?? []), by] });
    }
  }

  private enrol({ by = "", key: id, time }: Entry, signed: Json | undefined): void {
    const statement = enrolStatementSchema.safeParse(part(signed, "statement")).data;
    if (!statement) return;
    // The verifier lets only the first owner enrol without an invitation.
    const kind = this.invited.get(part(part(signed, "signature"), "publicKey")) ?? "owner";
    const person = this.people.get(by) ?? { name: statement.name, kind, keys: [] };
    person.keys.push({ id: String(id), kind: statement.key.kind, fingerprint: fingerprintOf(statement.key), time });
    this.people.set(by, person);
  }

  private vouch({ person: id, key, as, time }: Entry, { token, enrolment }: Verified["blobs"]): void {
    const { keys = [], name: known } = this.people.get(String(id)) ?? {};
    const { key: added, name: given = known ?? "" } = enrolStatementSchema.safeParse(enrolment).data ?? {};
    if (added) keys.push({ id: String(key), kind: added.kind, fingerprint: fingerprintOf(added), time });
    const name = typeof token === "string" ? nameIn(claimsIn(token)) : given;
    this.people.set(String(id), { name, kind: as as PersonKind, keys, isUnvouched: token === undefined });
  }

  private carry(id: string, time: string): void {
    const motion = this.proposed.get(id);
    if (!motion) return;
    this.proposed.delete(id);
    const { statement, by } = motion;
    if (statement.type === "invite") this.invited.set(statement.publicKey, statement.as);
    else if (statement.type === "amend") this.enact(statement.pack, statement.source, time);
    else if (statement.type === "create-agent-key") {
      this.agents.set(agentIdOf(statement.hash), { label: statement.label, owner: statement.owner ?? by[0] ?? "" });
    } else if (statement.type === "waive") {
      this.waivers.set(grantIdOf("waiver", id), {
        by,
        terms: { says: describeWaiver(statement), reason: statement.reason },
      });
    } else if (statement.type === "remove-person") {
      const person = this.people.get(statement.person);
      if (person) person.removed = time;
    } else if (statement.type === "revoke-key") {
      const key = [...this.people.values()].flatMap(({ keys }) => keys).find(({ id }) => id === statement.key);
      if (key) key.revoked = time;
    }
  }

  private enact(name: string, source: string | null, time: string): void {
    if (source === null) this.packs.delete(name);
    else this.packs.set(name, { name, hash: sha256(source), source, time });
    const packs = [...this.packs.values()];
    this.inForce = hashConstitution(Object.fromEntries(packs.map(({ name, hash }) => [name, hash])));
    this.constitutions.set(this.inForce, packs);
  }
}

function nameOf(source: string): string {
  try {
    return new PackFile(source, "pack").read().pack;
  } catch (error) {
    if (error instanceof PackError) return "(a pack that this version cannot read)";
    throw error;
  }
}
