import type { Bytes } from "@/lib/base/bytes";
import { isRefusal, isTransient } from "@/lib/base/errors";
import { clip } from "@/lib/base/text";
import { Client } from "@/lib/client/client";
import type { ExportQuery } from "@/lib/client/routes/ledger";
import type { Entry } from "@/lib/log/entry";
import { examineBundle, type Examined } from "@/lib/report/examine";
import type { Report, VerifyOptions } from "@/lib/verify/report";
import { verifyBundle } from "@/lib/verify/verify";

export type Trust = Pick<VerifyOptions, "vkey" | "owner" | "since"> & {
  /** What `since` says, where it is the checkpoint that this browser kept. */
  kept?: Omit<NonNullable<VerifyOptions["kept"]>, "prove">;
};

/** With `keep`, the bytes are kept and a report is written. Without, memory does not grow with the bundle. */
export type Job = { source: Blob | ExportQuery; trust: Trust; keep: boolean };

export type Step = { entries: number; share: number };

export type Outcome = {
  report: Report;
  /** The last entries that passed, oldest first. */
  passed: Entry[];
  kept?: Examined & { bundle: Blob; faultyLine?: string };
};

const LINE_FEED = 0x0a;
const SHOWN_ENTRIES = 2;
const SHOWN_CHARS = 2000;
const PART_BYTES = 16 * 1024 * 1024;

export async function runJob({ source, trust, keep }: Job, url: string, tell: (step: Step) => void): Promise<Outcome> {
  const passed: Entry[] = [];
  let read = 0;
  const options: VerifyOptions = {
    ...trust,
    // A file may be of any age. A bundle that the server has only just made must reach the kept checkpoint.
    kept:
      source instanceof Blob && trust.kept ? { ...trust.kept, prove: (from, to) => proofOf(url, from, to) } : undefined,
    onEntry({ entry }) {
      if (passed.push(entry) > SHOWN_ENTRIES) passed.shift();
    },
    onProgress: ({ entries, total }) =>
      tell({ entries, share: source instanceof Blob ? read / source.size : entries / total }),
  };
  const stream = source instanceof Blob ? source.stream() : await fetchBundle(url, source, trust);
  if (!keep) {
    const counted = chunksOf(stream, (chunk) => (read += chunk.length));
    return { report: await verifyBundle(counted, options), passed };
  }

  // A browser can move a blob to disk, which it cannot do with chunks.
  const parts: Blob[] = [];
  let loose: Bytes[] = [];
  const chunks = chunksOf(stream, (chunk) => {
    read += chunk.length;
    if (source instanceof Blob) return;
    loose.push(chunk);
    if (read < (parts.length + 1) * PART_BYTES) return;
    parts.push(new Blob(loose));
    loose = [];
  });
  const examined = await examineBundle(chunks, options);
  const { report } = examined;
  const bundle = source instanceof Blob ? source : new Blob([...parts, ...loose]);
  const faultyLine = report.failure && (await lineOf(bundle, report.failure.line));
  return { report, passed, kept: { ...examined, bundle, faultyLine } };
}

async function proofOf(url: string, from: number, to: number): Promise<string[] | undefined> {
  try {
    return (await new Client({ url }).call("getConsistency", { query: { from, to } })).proof;
  } catch (error) {
    const cannotAsk = isTransient(error) || (isRefusal(error) && error.code === "unauthenticated");
    // A server that refuses has less than it once signed, and an empty proof fails.
    return cannotAsk ? undefined : [];
  }
}

async function fetchBundle(url: string, query: ExportQuery, trust: Trust): Promise<ReadableStream<Bytes>> {
  // A bundle of a part of the ledger has to be told which earlier size it must lead to.
  const size = /^\d+$/m.exec(trust.since ?? "")?.[0];
  const since = size !== undefined && Object.keys(query).length > 0 ? Number(size) : undefined;
  const { body } = await new Client({ url }).send("exportBundle", { query: { ...query, since } });
  if (!body) throw new Error("The server sent no bundle.");
  return body;
}

async function* chunksOf(stream: ReadableStream<Bytes>, see?: (chunk: Bytes) => unknown): AsyncGenerator<Bytes> {
  const reader = stream.getReader();
  for (;;) {
    const { done, value } = await reader.read().catch(() => {
      throw new Error("The bundle could not be read to its end, so nothing is known about it. Try again.");
    });
    if (done) return;
    see?.(value);
    yield value;
  }
}

/** The start of a line, counted from 1. */
async function lineOf(file: Blob, number: number): Promise<string> {
  let [line, start, offset] = [1, 0, 0];
  for await (const chunk of chunksOf(file.stream())) {
    for (let at = chunk.indexOf(LINE_FEED); at >= 0 && line < number; at = chunk.indexOf(LINE_FEED, at + 1)) {
      line++;
      start = offset + at + 1;
    }
    if (line === number) break;
    offset += chunk.length;
  }
  const text = await file.slice(start, start + 4 * SHOWN_CHARS).text();
  return clip(text.split(/\r?\n/, 1)[0] ?? "", SHOWN_CHARS);
}
