import { canonical } from "@/lib/base/json";
import { blobLine, entryLine, erasedLine, sealed } from "@/lib/log/bundle";
import { signCheckpoint } from "@/lib/log/checkpoint";
import { governanceAfter, hashBlob, hashEntry } from "@/lib/log/entry";
import { Frontier } from "@/lib/log/merkle";
import { blobNames, Selector } from "@/lib/log/selection";
import type { ServerKey } from "@/server/identity/server-key";
import { linesOf } from "./bundles";

/** The entries of a bundle, each with its blobs. Fields put in `force` replace those that `forge` works out. */
export function historyOf(bundle: string) {
  const history = [];
  for (const { entry, blob, erased, name } of linesOf(bundle).map((line) => JSON.parse(line))) {
    if (entry) history.push({ entry, blobs: {}, force: {} });
    if (blob) history.at(-1).blobs[name] = blob;
    if (erased) (history.at(-1).erased ??= []).push(name);
  }
  return history;
}

/** What someone with the server's key can do: hash, link and sign any history afresh. */
export async function forge(
  key: ServerKey,
  history: ReturnType<typeof historyOf>,
  { root, retired, selection = {} } = {},
) {
  const frontier = new Frontier();
  const runHeads = new Map();
  const selector = new Selector(selection);
  const lines = [];
  let prev = null;
  let govPrev = null;
  for (const [seq, { entry: old, blobs, force, erased = [] }] of history.entries()) {
    const hashes = Object.fromEntries(Object.entries(blobs).map(([name, blob]) => [name, hashBlob(blob)]));
    for (const name of erased) hashes[name] ??= old.blobs[name];
    const runPrev = old.run && (runHeads.get(old.run) ?? null);
    const entry = { ...old, seq, prev, govPrev, runPrev, blobs: old.blobs && hashes, ...force };
    prev = hashEntry(entry);
    govPrev = governanceAfter(entry);
    runHeads.set(entry.run, prev);
    frontier.append(prev);
    const names = selector.take(entry) ? blobNames(selection, { blobs: hashes }) : [];
    const lineOf = (name) => (erased.includes(name) ? erasedLine(name) : blobLine(name, canonical(blobs[name])));
    lines.push(entryLine(canonical(entry)), ...names.map(lineOf));
  }
  const sign = (message: Uint8Array) => key.sign(message);
  const head = { origin: key.ledger, size: frontier.size, root: root ?? frontier.root() };
  const checkpoint = signCheckpoint(head, key.publicKey, sign);
  const heading = canonical({
    bundle: "countersign-bundle",
    v: 1,
    vkey: key.vkey,
    retired,
    checkpoint,
    selection,
  });
  let bundle = "";
  for await (const line of sealed([heading, ...lines], sign)) bundle += line;
  return bundle;
}
