// What the design promises, restated with none of the product's code.

/** Each is a reason why a redemption must be refused. */
export const PROPERTIES = [
  "standing halt",
  "voided by a halt",
  "manifest",
  "clearance",
  "rejection",
  "expiry",
  "twice",
  "other action",
  "waiver time",
  "waiver uses",
  "waiver revoked",
  "invariant",
] as const;
export type Property = (typeof PROPERTIES)[number];

export const MINUTE = 60_000;
export const [HOLD, COLLECT, CAPABILITY] = [30 * MINUTE, 60 * MINUTE, 5 * MINUTE];
export const TOOLS = ["look", "pay", "deploy", "close"] as const;
export const LARGE = 50;

export type Tool = (typeof TOOLS)[number];
export type Role = "clerk" | "operator";
export type Action = { run: string; role: Role; tool: Tool; args: { amount: number; nonce: number } };
export type Scope = { kind: "all" } | { kind: "run" | "role" | "tool"; name: string; sparesReads?: true };
export type Law = { manifests: Record<Role, Tool[]>; limits: number[] };
export type Waiver = Pick<Action, "role" | "tool"> & {
  id: string;
  run: string | null;
  left: number;
  expires: number;
  revoked: boolean;
};
export type Case = Action & {
  id: string;
  stage: "held" | "cleared" | "issued" | "spent";
  due: number;
  signers: Set<string>;
  waiver?: Waiver;
  /** Why it can never run, whatever changes later. */
  ended?: Property;
  token?: string;
  /** Whether its capability has been presented. */
  tried?: boolean;
};

export function signaturesFor({ tool, args }: Action) {
  return { look: 0, pay: args.amount > LARGE ? 1 : 0, deploy: 1, close: 2 }[tool];
}

const within = (scope: Scope, action: Action) =>
  scope.kind === "all" || (action[scope.kind] === scope.name && !(scope.sparesReads && action.tool === "look"));
const keyOf = ({ run, tool, args }: Action) => JSON.stringify([run, tool, args]);

export class Model {
  now = Date.parse("2030-01-01T00:00:00Z");
  paid = 0;
  law: Law = { manifests: { clerk: [...TOOLS], operator: [...TOOLS] }, limits: [300] };
  readonly cases: Case[] = [];
  readonly waivers: Waiver[] = [];
  readonly halts = new Map<string, Scope>();
  private readonly rejected = new Set<string>();

  /** What forbids an action as things stand, whoever has signed. */
  bars(action: Action): Property[] {
    const total = this.paid + action.args.amount;
    return those({
      "standing halt": [...this.halts.values()].some((scope) => within(scope, action)),
      manifest: !this.law.manifests[action.role].includes(action.tool),
      invariant: action.tool === "pay" && this.law.limits.some((limit) => total > limit),
      rejection: this.rejected.has(keyOf(action)),
    });
  }

  /** Why the case may not be redeemed now, the plainest reason first. With none, it must be. */
  obstacles(one: Case): Property[] {
    if (one.stage === "spent") return ["twice"];
    const own = those({ clearance: one.stage === "held", expiry: one.due <= this.now });
    return [...this.bars(one), ...(one.ended ? [one.ended] : []), ...own, ...this.lapses(one.waiver)];
  }

  /** Only a refusal with one reason shows that this reason's guard works. A standing halt has always voided too. */
  soleObstacle(one: Case) {
    const [first, ...others] = new Set(this.obstacles(one));
    return others.every((other) => first === "standing halt" && other === "voided by a halt") ? first : undefined;
  }

  isAt(one: Case, stage: Case["stage"]) {
    return one.stage === stage && !one.ended && one.due > this.now;
  }

  covers(waiver: Waiver, { role, tool, run }: Action) {
    return waiver.role === role && waiver.tool === tool && (waiver.run ?? run) === run;
  }

  isLive(waiver: Waiver) {
    return waiver.left > 0 && this.lapses(waiver).length === 0;
  }

  statusFor(action: Action) {
    const [bar] = this.bars(action);
    if (bar) return bar === "standing halt" ? "halted" : "denied";
    const waived = this.waivers.some((waiver) => this.covers(waiver, action) && this.isLive(waiver));
    return signaturesFor(action) === 0 || waived ? "allowed" : "held";
  }

  /** The server may choose among the waivers that cover a case, so it names the one that it used. */
  propose(action: Action, id: string, waiverId: string | undefined): Case {
    const [bar] = this.bars(action);
    const waiver = this.waivers.find((one) => one.id === waiverId && this.covers(one, action));
    const overdrawn = waiver && waiver.left-- <= 0 ? "waiver uses" : undefined;
    const free = waiver !== undefined || signaturesFor(action) === 0;
    const one: Case = {
      ...{ ...action, id, waiver, signers: new Set() },
      stage: free ? "issued" : "held",
      due: this.now + (free ? CAPABILITY : HOLD),
      ended: bar ?? overdrawn,
    };
    this.cases.push(one);
    return one;
  }

  /** Each of these answers whether the server must accept. */
  approve(one: Case, person: string) {
    if (!this.isAt(one, "held") || one.signers.has(person)) return false;
    if (one.signers.add(person).size >= signaturesFor(one)) this.advance(one, "cleared", COLLECT);
    return true;
  }

  reject(one: Case) {
    if (!this.isAt(one, "held")) return false;
    this.rejected.add(keyOf(one));
    one.ended = "rejection";
    return true;
  }

  collect(one: Case) {
    if (this.isAt(one, "cleared")) this.advance(one, "issued", CAPABILITY);
    return this.isAt(one, "issued");
  }

  spend(one: Case) {
    one.stage = "spent";
    if (one.tool === "pay") this.paid += one.args.amount;
  }

  /** A capability that was once refused stays void. */
  refuse(one: Case) {
    if (this.isAt(one, "issued")) one.ended = this.obstacles(one)[0];
  }

  /** What an amendment forbids is ended at once, and stays so when another allows it again. */
  amend(law: Law) {
    this.law = law;
    for (const one of this.cases) if (this.isAt(one, one.stage) && one.stage !== "spent") one.ended = this.bars(one)[0];
  }

  halt(id: string, scope: Scope) {
    this.halts.set(id, scope);
    for (const one of this.cases) if (within(scope, one) && this.isAt(one, one.stage)) one.ended = "voided by a halt";
  }

  private advance(one: Case, stage: Case["stage"], lasts: number) {
    Object.assign(one, { stage, due: this.now + lasts });
  }

  private lapses(waiver: Waiver | undefined): Property[] {
    return waiver ? those({ "waiver time": waiver.expires <= this.now, "waiver revoked": waiver.revoked }) : [];
  }
}

function those(conditions: Partial<Record<Property, boolean>>) {
  return (Object.keys(conditions) as Property[]).filter((property) => conditions[property]);
}
