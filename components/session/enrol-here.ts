import { client } from "@/components/api/client";
import { enrol } from "@/lib/client/signing";
import type { SessionView } from "@/lib/client/views/people";
import { isRefusal } from "@/lib/base/errors";
import { keyIdOf, type PublicKey } from "@/lib/schema/person";
import { createBrowserKey, forgetBrowserKey } from "./browser-key";
import { createPasskey } from "./passkey";

type Enrolment = { code: string; name: string; passkey: boolean; label?: string };

/** Makes a key on this device, enrols it with a code, and signs in with it. */
export async function enrolHere({ code, name, passkey, label }: Enrolment): Promise<SessionView> {
  if (!name) throw new Error("Give your name.");
  const common = { code, name, cookie: true, label: label || (passkey ? "Passkey" : "Browser key") };
  if (passkey) return enrol(client, { ...common, key: await createPasskey(name) });

  const { ledger } = await client.call("getInstance");
  const key = { kind: "ed25519", publicKey: (await createBrowserKey(ledger, name)).publicKey } as const;
  return forgetIfRefused(key, enrol(client, { ...common, key }));
}

export async function forgetIfRefused(key: PublicKey, enrolling: Promise<SessionView>): Promise<SessionView> {
  try {
    return await enrolling;
  } catch (error) {
    // If no answer came, the key may have been enrolled, and it may be this person's only one.
    if (isRefusal(error) && error.code !== "unavailable" && error.code !== "internal")
      await forgetBrowserKey(keyIdOf(key));
    throw error;
  }
}
