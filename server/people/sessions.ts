import { and, eq, gt, lt } from "drizzle-orm";
import { holderOf, type KeyHolder } from "@/lib/authority/holder";
import { randomHex } from "@/lib/base/bytes";
import { Refusal } from "@/lib/base/errors";
import { hashJson, sha256 } from "@/lib/base/hash";
import { SESSION_MS, SIGN_IN_MS } from "@/lib/base/limits";
import { shifted } from "@/lib/base/time";
import type { Signed, SignInStatement } from "@/lib/schema/statement";
import type { Context } from "../context";
import { sessions } from "../database/schema";
import { verifySigner } from "./signer";

export type Session = KeyHolder & { token: string };

/** How long a wait or a download goes on before it looks at its session again. */
export const RECHECK_MS = 1000;

/** `proof` is the signed statement that earns the session, and is good for one. */
export async function openSession(
  { database, now }: Context,
  holder: KeyHolder,
  proof: Pick<Signed, "statement">,
): Promise<Session> {
  const token = `css_${randomHex(32)}`;
  const row = { tokenHash: sha256(token), key: holder.key.id, statement: hashJson(proof.statement) };
  const added = await database.db
    .insert(sessions)
    .values({ ...row, expiresAt: shifted(now(), SESSION_MS) })
    .onConflictDoNothing()
    .returning();
  if (added.length === 0) throw new Refusal("bad_signature", "This sign-in has been used already.");
  return { ...holder, token };
}

export async function signIn(context: Context, signed: Signed<SignInStatement>): Promise<Session> {
  const holder = await verifySigner(context, signed);
  if (Math.abs(Date.parse(signed.statement.time) - Date.parse(context.now())) > SIGN_IN_MS) {
    throw new Refusal("bad_signature", "This sign-in is too old. Sign in again.");
  }
  return openSession(context, holder, signed);
}

/** A session ends with the key that opened it. */
export async function findSession({ database, store, now }: Context, token: string): Promise<Session | undefined> {
  const live = and(eq(sessions.tokenHash, sha256(token)), gt(sessions.expiresAt, now()));
  const [row] = await database.db.select().from(sessions).where(live);
  const holder = row && (await store.read((state) => holderOf(state, row.key)));
  return holder && { ...holder, token };
}

/** For a request that has outlasted its admission. */
export async function requireSession(context: Context, { token }: Session): Promise<void> {
  if (!(await findSession(context, token))) throw new Refusal("unauthenticated", "This session has ended.");
}

/** Cuts off a download when its session ends. */
export async function* whileSignedIn(
  context: Context,
  session: Session,
  chunks: AsyncIterable<string>,
): AsyncGenerator<string> {
  let checked = performance.now();
  for await (const chunk of chunks) {
    if (performance.now() - checked > RECHECK_MS) {
      await requireSession(context, session);
      checked = performance.now();
    }
    yield chunk;
  }
}

export async function signOut({ database, now }: Context, { token }: Session): Promise<void> {
  await database.db
    .update(sessions)
    .set({ expiresAt: shifted(now(), -SIGN_IN_MS) })
    .where(eq(sessions.tokenHash, sha256(token)));
}

/** A row outlives its session until its statement is too old to be replayed. */
export async function pruneSessions({ database, now }: Context): Promise<void> {
  await database.db.delete(sessions).where(lt(sessions.expiresAt, shifted(now(), -3 * SIGN_IN_MS)));
}
