import { keyNames, parseMapping } from "@/lib/authority/trust-terms";
import { SIGN_ON_PATH } from "@/lib/client/routes/sso";
import { move } from "@/lib/client/signing";
import { issuerSchema, LEAST_WITHIN_SECONDS, MOST_WITHIN_SECONDS } from "@/lib/schema/provider";
import { discover, publishedKeys } from "@/server/sso/discovery";
import { UsageError, type CommandInput, type Outcome } from "../command";
import { pendingNotice, standingOf } from "../motion";
import { inline } from "../output";
import { openSession } from "../session";

type Options = { issuer: string; clientId: string; claim: string; map: string[]; within?: number };

export async function run({ options }: CommandInput<Options>): Promise<Outcome> {
  const { clientId, claim, within = 3_600_000 } = options;
  const mapping = options.map.map(parseMapping);
  const withinSeconds = Math.floor(within / 1000);
  if (withinSeconds < LEAST_WITHIN_SECONDS || withinSeconds > MOST_WITHIN_SECONDS)
    throw new UsageError("--within is from 10s to 7d.");
  if (!issuerSchema.safeParse(options.issuer).success)
    throw new UsageError("--issuer is the provider's https address, with no query.");

  // From this machine, so that the server has no say in which keys are the provider's.
  const client = await discover({ issuer: options.issuer, clientId });
  const { issuer } = client.serverMetadata();
  if (new URL(issuer).href !== new URL(options.issuer).href)
    throw new UsageError(`The provider calls itself ${inline(issuer)}. Give the issuer that its tokens name.`);
  const trust = { issuer, clientId, claim, mapping, keys: await publishedKeys(client), withinSeconds };

  const session = await openSession();
  const { publicUrl } = await session.client.call("getInstance");
  const motion = await move(session, { type: "trust-provider", trust });
  const redirectUri = publicUrl + SIGN_ON_PATH;
  const lines = [`${motion.says}.`, `Keys          ${keyNames(trust.keys).join(", ")}`, `Redirect URI  ${redirectUri}`];
  return {
    json: { ...standingOf(motion), trust, redirectUri },
    text: lines.map(inline).join("\n"),
    note: pendingNotice(motion),
  };
}
