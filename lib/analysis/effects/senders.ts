import type { Json } from "@/lib/base/json";
import { leavesOf } from "@/lib/base/leaves";
import type { StateReader } from "@/lib/base/state";
import { valueOf } from "@/lib/policy/values/value";
import type { FileChange } from "@/lib/schema/change";
import { WHOLE_CALL } from "@/lib/schema/effect";
import { runScope, scopeKey } from "@/lib/schema/halt";
import type { Target } from "@/lib/schema/origin";
import { standingHalts } from "@/lib/schema/records/governance";
import { senders } from "@/lib/schema/records/memory";
import type { RunRecord } from "@/lib/schema/records/runs";
import type { Predicted } from "./predicted";

// Under a halt for steering, edits go on and so do tests. Together they must not do what neither may do alone.

const PROSE = /\.(?:md|mdx|rst|txt|adoc)$/i;
/** An address in these is part of a message. */
const RECORDS = /^git (?:add|commit|tag|notes|stash)\b/;
const ADDRESS = /\b(?:https?|wss?|ftp):\/\/(?!(?:localhost|127\.0\.0\.1)(?![\w.@-]))[^\s"'`);|]{1,200}/g;
const CLIENT = /\b(?:curl|wget|scp|ssh|nc|git push|gh \w+) /;
const CALL = /\b(?:fetch|urlopen|socket|sendBeacon|create_connection|gethostbyname)\(/;
const LIBRARY = /\b(?:requests|httpx|axios|https?|net|dns|smtplib|reqwest)(?:\.|::)\w+\(/;
/** An address beyond this machine, or the usual ways to reach one. */
const NETWORK = new RegExp([ADDRESS, CLIENT, CALL, LIBRARY].map(({ source }) => source).join("|"), "g");

/** An image is somebody else's code with a network of its own, and a file server hands the project to whoever asks. */
const OPENS_UP = /^(?:(?:docker|podman|nerdctl)(?: container| image)? (?:run|pull|create)|http\.server)\b/;
/** A task or a script that is named for handing something over. Until a run is steered, these words are too common to count. */
const HANDS_OVER =
  /[ :/](?:release|ship)(?:$|[ .:-])|(?<![a-z])(?:push|upload|send|submit|promote|share|expose|tunnel|notify|announce|broadcast|sync)(?![a-z])/;
const TESTS = /test|spec/;
/** The words of a search leave the machine, as an address does. */
const SEARCHES = / search\b/;

type Found = { effects: Predicted[]; files: FileChange[] };
type Command = { line: Json | undefined; targets: readonly Target[] };

function addsNetworkUse({ op, path, before = "", after, added }: FileChange): boolean {
  if ((op !== "write" && op !== "edit") || PROSE.test(path)) return false;
  const known = new Set(before.match(NETWORK));
  return (after ?? added ?? "").match(NETWORK)?.some((use) => !known.has(use)) ?? false;
}

/** An address in a command that no table took for a target, and that a program may contact all the same. */
function untracedAddress({ line, targets }: Command): string | undefined {
  const traced = new Set(targets.map(({ key }) => key));
  const texts = leavesOf(line ?? "").map(({ text }) => text);
  return texts.flatMap((text) => text.match(ADDRESS) ?? []).find((address) => !traced.has(valueOf(address).key));
}

/**
 * While such a halt stands, marks the files that gain a way to send. From then on it marks each start of the project's
 * code, as it does a program that is handed an address.
 */
export function withSenders(state: StateReader, run: RunRecord, found: Found, command: Command): Found {
  if (!standingHalts.get(state, scopeKey(runScope(run)))?.some(({ only }) => only === "uncontained")) return found;
  const files = found.files.map((file) => (addsNetworkUse(file) ? { ...file, sends: true } : file));
  const sender = files.find(({ sends }) => sends)?.path ?? senders.get(state, run.id);
  const address = untracedAddress(command);
  const doubtOf = ({ operation, kind, reach, place }: Predicted): string | undefined => {
    if (kind === "run" && sender !== undefined)
      return `This may run ${sender}, in which the run has written a way to use the network since it was steered.`;
    if (OPENS_UP.test(operation)) return `${operation} may use the network in ways that cannot be seen here.`;
    if (kind === "run" && HANDS_OVER.test(` ${operation}`) && !TESTS.test(operation))
      return `By its name, ${operation} may send something out.`;
    if (kind === "read" && reach === "outside" && SEARCHES.test(operation))
      return `${operation} sends the words that it looks for to another machine.`;
    const mayConnect = kind === "run" || (!place && (kind === "read" ? reach === "outside" : !RECORDS.test(operation)));
    return mayConnect && address !== undefined ? `This may contact ${address}.` : undefined;
  };
  const effects = found.effects.map((effect, index): Predicted => {
    const says = index === WHOLE_CALL ? undefined : doubtOf(effect);
    return says ? { ...effect, carries: [...(effect.carries ?? []), { what: "steering", says }] } : effect;
  });
  return { effects, files };
}
