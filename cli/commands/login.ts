import { Client } from "@/lib/client/client";
import { signIn } from "@/lib/client/signing";
import type { SessionView } from "@/lib/client/views/people";
import { Refusal } from "@/lib/base/errors";
import { keyPairFromCode } from "@/lib/authority/keys";
import { KIND_NAMES } from "@/lib/schema/person";
import { advise, UsageError, type CommandInput, type Outcome } from "../command";
import { enrolNewKey, isDefiniteNo } from "../enrol";
import { keyPath, readKeyFile, unlock, writeKeyFile, type KeyFile } from "../key-file";
import * as parse from "../parsers";
import { choosePassphrase } from "../questions";
import { parsedSetting, setting } from "../settings";

type Options = { url?: string; code: string; name: string; passphrase?: boolean; replace?: boolean };

export async function run({ options }: CommandInput<Options>): Promise<Outcome> {
  const { code, url } = codeAndServerOf(options);
  const client = new Client({ url });

  const present = options.replace ? undefined : await readKeyFile();
  if (present?.confirmed) {
    const ways = "Use another COUNTERSIGN_HOME, or --replace to set that key aside.";
    throw new Refusal("conflict", `${keyPath()} already holds a key for ${present.url}. ${ways}`);
  }
  const resumed = present?.url === url ? await resume(client, present) : undefined;
  if (resumed) return welcome(resumed, url);

  await client
    .call("getInvitation", { id: keyPairFromCode(code).key.publicKey })
    .catch(advise("unavailable", 'Check the address, and that "countersign serve" is running there.'));
  const isLocked = options.passphrase || process.stdin.isTTY || setting("COUNTERSIGN_PASSPHRASE") !== undefined;
  const { session, aside } = await enrolNewKey(url, {
    code,
    name: options.name.trim(),
    passphrase: isLocked ? await choosePassphrase() : undefined,
  });
  return { ...welcome(session, url), note: aside && `The earlier key is now in ${aside}.` };
}

function codeAndServerOf(options: Options): { code: string; url: string } {
  const link = /^https?:\/\//.test(options.code.trim()) ? URL.parse(options.code) : null;
  if (link && !link.hash) throw new UsageError('That link has no code. Copy all of it, with the part after "#".');
  const url = options.url ?? link?.origin ?? parsedSetting("COUNTERSIGN_URL", parse.origin);
  if (!url) throw new UsageError("Give the server's address with --url, or the whole link as --code.");
  return { url, code: link ? decodeURIComponent(link.hash.slice(1)) : options.code };
}

/** An earlier login may have been cut off after the server enrolled its key. */
async function resume(client: Client, file: KeyFile): Promise<SessionView | undefined> {
  try {
    const session = await signIn({ client, signer: (await unlock(file)).signer });
    await writeKeyFile({ ...file, confirmed: true }, "update");
    return session;
  } catch (error) {
    if (isDefiniteNo(error)) return undefined;
    throw error;
  }
}

function welcome({ person, key }: SessionView, url: string): Outcome {
  const fingerprint = person.keys.find(({ id }) => id === key)?.fingerprint ?? "";
  return {
    json: { id: person.id, name: person.name, kind: person.kind, fingerprint, url },
    text: `${person.name} is ${KIND_NAMES[person.kind]} at ${url}.\nKey file     ${keyPath()}\nFingerprint  ${fingerprint}`,
  };
}
