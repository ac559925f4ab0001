import { sha256 } from "@noble/hashes/sha2.js";
import { toHex } from "@/lib/base/bytes";
import { headingSchema } from "@/lib/log/bundle";
import { openCheckpoint } from "@/lib/log/checkpoint";
import type { VerifyOptions } from "@/lib/verify/report";
import { verifyBundle } from "@/lib/verify/verify";
import { CaseList } from "./case-list";
import { Governance } from "./governance";
import { renderReport, type Findings } from "./report";

export type Examined = Findings & { cases: number; html: string };

const LINE_FEED = 0x0a;

/**
 * Verifies a bundle and writes its report in one pass, so the report and the hash are of the bytes that were verified.
 *
 * @example
 * const { report, html } = await examineBundle(createReadStream("bundle.jsonl"), { vkey, owner });
 */
export async function examineBundle(chunks: AsyncIterable<Uint8Array>, options: VerifyOptions = {}): Promise<Examined> {
  const file = new Fingerprinted(chunks);
  const list = new CaseList();
  const governance = new Governance();
  const report = await verifyBundle(file.read(), {
    ...options,
    onVoid: (approval) => list.markVoid(approval),
    onEntry(verified) {
      list.take(verified);
      governance.take(verified);
      options.onEntry?.(verified);
    },
  });
  const hash = await file.finish();
  const findings = { report, sha256: hash, bytes: file.bytes, checkpoint: report.ok ? checkpointIn(file.head) : null };
  return { ...findings, cases: report.ok ? list.total : 0, html: renderReport(findings, list, governance) };
}

function checkpointIn(line: string): Findings["checkpoint"] {
  const { checkpoint: note, vkey } = headingSchema.parse(JSON.parse(line));
  return { ...openCheckpoint(note, vkey), note };
}

/** Hashes a file as it is read, and stays open when the verifier stops at a fault. */
class Fingerprinted {
  bytes = 0;
  /** The first line. */
  head = "";
  private decoder? = new TextDecoder();
  private readonly hash = sha256.create();
  private readonly source: AsyncIterator<Uint8Array>;

  constructor(chunks: AsyncIterable<Uint8Array>) {
    this.source = chunks[Symbol.asyncIterator]();
  }

  async *read(): AsyncGenerator<Uint8Array> {
    for (let chunk = await this.next(); chunk; chunk = await this.next()) {
      if (this.decoder) {
        const end = chunk.indexOf(LINE_FEED);
        this.head += this.decoder.decode(chunk.subarray(0, end < 0 ? undefined : end), { stream: true });
        if (end >= 0) this.decoder = undefined;
      }
      yield chunk;
    }
  }

  async finish(): Promise<string> {
    while (await this.next());
    return toHex(this.hash.digest());
  }

  private async next(): Promise<Uint8Array | undefined> {
    const step = await this.source.next();
    if (step.done) return undefined;
    this.hash.update(step.value);
    this.bytes += step.value.length;
    return step.value;
  }
}
