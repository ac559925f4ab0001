import { isScoped } from "@/lib/authority/routing";
import { isRefusal } from "@/lib/base/errors";
import { sha256 } from "@/lib/base/hash";
import { may } from "@/lib/schema/person";
import type { Client } from "./client";
import { move, type Signatory } from "./signing";
import type { MotionView } from "./views/governance";

type Amendment = { pack: string; base: string | null; source: string };

/**
 * Signs an amendment. Where it must wait and part of it only narrows, that part is signed first, as a motion that takes
 * effect at once. The signer's own machine cuts it from the draft, so nobody signs text that a server made up.
 */
export async function amend(
  by: Signatory,
  { pack, base, source }: Amendment,
): Promise<MotionView & { narrowed: boolean }> {
  const part = await partToApply(by.client, { pack, base, source });
  if (part !== undefined) {
    await move(by, { type: "amend", pack, base, source: part }).catch((error: unknown) => {
      // Someone with the same draft was quicker. If it was another draft, the next motion is refused too.
      if (!isRefusal(error) || error.code !== "conflict") throw error;
    });
  }
  const motion = await move(by, { type: "amend", pack, base: part === undefined ? base : sha256(part), source });
  return { ...motion, narrowed: part !== undefined };
}

async function partToApply(client: Client, { pack, base, source }: Amendment): Promise<string | undefined> {
  const { loosens, changes, refusal } = await client.call("previewAmendment", { body: { source, file: pack } });
  if (!loosens || refusal !== null || changes.every((change) => change.loosens)) return undefined;

  const [{ person }, { quorum }, { motions }, { packs }] = await Promise.all([
    client.call("getSession"),
    client.call("listPeople"),
    client.call("listMotions"),
    client.call("getConstitution"),
  ]);
  const narrowsAlone = may(person.kind, "propose") && !isScoped(person);
  const carriesAlone = may(person.kind, "govern") && quorum === 1;
  // Changing the pack would supersede the motion that this signature is to join.
  const isWaiting = motions.some(({ statement }) => statement.type === "amend" && statement.source === source);
  if (!narrowsAlone || carriesAlone || isWaiting) return undefined;

  const inForce = packs.find(({ name }) => name === pack)?.source;
  if ((inForce === undefined ? null : sha256(inForce)) !== base) return undefined;
  // Loaded late, so that no page carries the compiler of packs for this alone.
  const { narrowingPart } = await import("@/lib/policy/narrowing-part");
  return narrowingPart(
    packs.map((one) => one.source),
    source,
  );
}
