import { Client } from "@/lib/client/client";
import { signIn, type Signatory } from "@/lib/client/signing";
import type { PersonView } from "@/lib/client/views";
import { Refusal } from "@/lib/errors";
import { keyPath, readKeyFile, unlock } from "./key-file";
import * as parse from "./parsers";
import { parsedSetting } from "./settings";

export type Session = Signatory & { person: PersonView; url: string };

/** Signs in with the stored key. The token lives only as long as the command. */
export async function openSession(): Promise<Session> {
  const file = await readKeyFile();
  if (!file) throw new Refusal("unauthenticated", `There is no key at ${keyPath()}. Run "countersign login" first.`);
  const url = parsedSetting("COUNTERSIGN_URL", parse.origin) ?? file.url;
  const { signer } = await unlock(file);
  const { token, person } = await signIn({ client: new Client({ url }), signer });
  return { client: new Client({ url, token }), signer, person, url };
}
