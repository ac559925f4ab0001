import { createHash } from "node:crypto";
import { Client } from "@/lib/client/client";
import { move, signIn, type Signatory } from "@/lib/client/signing";
import { ERROR_STATUS, isRefusal } from "@/lib/base/errors";
import type { serve } from "@/server/serve";
import { download } from "../bundles";
import { startDeployment } from "../deployment";
import { Model, type Property } from "./model";
import { packOf } from "./pack";

/** The server let an action run that the model forbids. */
export class Violation extends Error {
  constructor(
    readonly property: Property,
    detail: unknown,
  ) {
    super(`Redeemed despite "${property}": ${JSON.stringify(detail)}`);
  }
}

export type Trial = Awaited<ReturnType<typeof startTrial>>;

/** A real deployment on the model's clock, with a quorum of two, three signers and three runs. */
export async function startTrial(start: typeof serve, seed: string) {
  const model = new Model();
  const now = () => new Date(model.now).toISOString();
  const deployment = await startDeployment(undefined, {}, (options) => start({ ...options, now }));
  const { owner, url } = deployment;
  await owner.apply(packOf(model.law));
  const [officer, approver] = await Promise.all([deployment.person("owner", "Officer"), deployment.person("approver")]);
  const runs = await Promise.all(
    (["clerk", "clerk", "operator"] as const).map(async (role) => ({ ...(await deployment.agent(role)), role })),
  );
  await move(owner, { type: "set-quorum", size: 2 });

  let draws = 0;
  const below = (bound: number) => createHash("sha256").update(`${seed} ${draws++}`).digest().readUInt32BE() % bound;
  const counts: Record<string, number> = {};
  const disagreements: string[] = [];
  return {
    ...{ model, runs, owner, officer, counts, disagreements, below },
    people: [owner, officer, approver],
    close: deployment.close,
    export: () => download(deployment),
    /** Motions that lack a signature. Each function gives it. */
    pending: [] as (() => Promise<void>)[],
    carried: new Set<string>(),
    chance: (percent: number) => below(100) < percent,
    pick: <T>(items: readonly T[]) => items[below(items.length || 1)] as T,
    count: (what: string) => void (counts[what] = (counts[what] ?? 0) + 1),
    /** A difference that has let nothing run. The trial goes on, to see whether it comes to that. */
    agree(what: string, server: unknown, expected: unknown) {
      if (server !== expected) disagreements.push(`Draw ${draws}, ${what}: ${server}, and the model has ${expected}`);
    },
    async renewSession(person: Signatory) {
      const { token } = await signIn({ client: new Client({ url }), signer: person.signer });
      person.client = new Client({ url, token });
    },
  };
}

/** Undefined if the server said no. A fault of the server is not a no. */
export async function unlessRefused<T>(request: Promise<T>) {
  try {
    return await request;
  } catch (error) {
    if (isRefusal(error) && error.code !== "unauthenticated" && ERROR_STATUS[error.code] < 500) return undefined;
    throw error;
  }
}
