import { describeSeconds, keyNames, mappingText } from "@/lib/authority/trust-terms";
import type { Outcome } from "../command";
import { inline } from "../output";
import { openSession } from "../session";

export async function run(): Promise<Outcome> {
  const { provider } = await (await openSession()).client.call("getProvider");
  if (!provider) return { json: { provider }, text: 'No provider is trusted. See "countersign sso trust --help".' };
  const { trust, newKeys, failure } = provider;
  const lines = [
    `Issuer     ${trust.issuer}`,
    `Client id  ${trust.clientId}`,
    `Claim      ${trust.claim}`,
    ...trust.mapping.map((line) => `Map        ${mappingText(line)}`),
    `Within     ${describeSeconds(trust.withinSeconds)}`,
    `Keys       ${keyNames(trust.keys).join(", ")}`,
  ];
  const unsigned = `The provider has new keys (${newKeys.join(", ")}). Run "countersign sso trust" again to sign for them.`;
  const note = newKeys.length > 0 ? unsigned : failure;
  return { json: { provider }, text: lines.map(inline).join("\n"), note: note === null ? undefined : inline(note) };
}
