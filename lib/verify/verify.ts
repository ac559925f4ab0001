import { Body } from "./body";
import { readHeading } from "./heading";
import { Lines } from "./lines";
import { passedChecks } from "./passed";
import { Fault, type Report, type VerifyOptions } from "./report";

/**
 * Verifies a bundle in one pass, and stops at the first fault. Bad content is reported, never thrown;
 * an error in reading `chunks` is passed on.
 *
 * @example
 * const report = await verifyBundle(createReadStream("bundle.jsonl"), { vkey, owner });
 */
export async function verifyBundle(chunks: AsyncIterable<Uint8Array>, options: VerifyOptions = {}): Promise<Report> {
  const owner = options.owner?.trim().toLowerCase();
  if (options.linksOnly && owner !== undefined) throw new TypeError("Only a full verification checks the first owner.");
  const lines = new Lines();
  let body: Body | undefined;
  try {
    for await (const chunk of chunks) {
      for (const line of lines.split(chunk)) {
        if (!body) {
          body = new Body(readHeading(line, options), line, { ...options, owner });
          continue;
        }
        const verified = body.read(line, lines.number);
        if (verified) {
          const checking = body.conduct.take(verified);
          if (checking) await checking;
          options.onEntry?.(verified);
        }
        body.advance();
        lines.isOver = body.isSealed;
      }
      if (body) options.onProgress?.({ entries: body.links.size, total: body.terms.checkpoint.size });
    }
    const seal = body && !body.isSealed && body.seq === undefined ? lines.rest() : undefined;
    if (seal !== undefined) body?.read(seal, lines.number);
    if (!body?.isSealed) throw unfinished(body, lines);
    await body.terms.since?.bridge();
    const tally = tallyOf(body, options);
    return { ok: true, checks: passedChecks(body, tally.trusted), ...tally };
  } catch (error) {
    if (!(error instanceof Fault)) throw error;
    const { check: name, message, at } = error;
    const failure = { line: lines.number, ...(body?.seq !== undefined && { seq: body.seq }), ...at, message };
    return { ok: false, checks: [{ name, ok: false, says: message }], failure, ...tallyOf(body, options) };
  }
}

function unfinished(body: Body | undefined, { isMidLine }: Lines): Fault {
  if (!body) {
    const why = isMidLine ? "is cut off in its first line, or is not a Countersign bundle" : "is empty";
    return new Fault("format", `The file ${why}.`);
  }
  const where = isMidLine ? "before the line feed that must end this line" : "before its seal";
  const { links, terms } = body;
  return new Fault(
    "seal",
    `The file is cut off ${where}, with ${links.size} of ${terms.checkpoint.size} entries read.`,
  );
}

function tallyOf(body: Body | undefined, options: VerifyOptions): Omit<Report, "ok" | "checks" | "failure"> {
  return {
    apart: body?.conduct.apart() ?? [],
    entries: body ? body.links.size - body.links.skipped : 0,
    skipped: body?.links.skipped ?? 0,
    blobs: body?.blobs ?? 0,
    signatures: body?.conduct.signatures.count ?? 0,
    selection: body?.terms.selection ?? null,
    trusted: {
      vkey: body ? (options.vkey?.trim() ?? body.terms.vkey) : null,
      vkeyGiven: options.vkey !== undefined,
      firstOwner: body?.conduct.signatures.firstOwner ?? null,
      ownerGiven: options.owner !== undefined,
    },
  };
}
