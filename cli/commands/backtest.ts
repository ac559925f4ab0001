import type { ChangedCase } from "@/lib/client/changed-case";
import { MAX_PACK_CHARS } from "@/lib/limits";
import type { Invocation, Outcome } from "../command";
import { readText } from "../files";
import { findPack } from "../find-pack";
import { inline } from "../output";
import { openSession } from "../session";

function judgment({ status, approvals, rules, court }: ChangedCase["from"]): string {
  return `${status}${approvals > 1 ? ` for ${approvals} people` : ""}${court ? ", in court" : ""}${rules.length > 0 ? ` (${rules.join(", ")})` : ""}`;
}

export async function run({ root, args: [given = ""] }: Invocation): Promise<Outcome> {
  const file = await findPack(root, given);
  const source = await readText(file, MAX_PACK_CHARS);
  const result = await (await openSession()).client.call("backtest", { body: { source, file } });
  const { judged, changed, cases, since } = result;
  const lines = cases.map((one) => `${one.case}  ${judgment(one.from)} -> ${judgment(one.to)}  ${inline(one.says)}`);
  const stretch = since === null ? "" : `, in runs opened since ${since}`;
  const listed = changed > cases.length ? ` The latest ${cases.length} are listed.` : "";
  return {
    json: result,
    text: [...lines, `${changed} of ${judged} cases would change${stretch}.${listed}`].join("\n"),
  };
}
