import { Decompress } from "fzstd";
import type { Bytes } from "@/lib/base/bytes";
import { Refusal } from "@/lib/base/errors";

// The platform can inflate, but cannot list a zip file. The offsets are those of PKWARE's APPNOTE, section 4.3.

type ZipEntry = { name: string; chunks: () => AsyncIterable<Uint8Array> };

const SIGNATURE = { entry: 0x04034b50, listed: 0x02014b50, end: 0x06054b50, locator: 0x07064b50 };
const METHOD = { stored: 0, deflate: 8, zstd: 93 };
/** Small, so that data which unpacks to a great size meets the reader's limit before it fills the memory. */
const ZSTD_SLICE_BYTES = 4096;
/** Stands for a size or an offset that is in the ZIP64 field. */
const WIDE = 0xffffffff;
const END_BYTES = 22;
const DAMAGED = "This zip file is cut off or damaged: its list of entries cannot be read.";

export const isZip = (start: Bytes): boolean =>
  start.length >= 4 && viewOf(start).getUint32(0, true) === SIGNATURE.entry;

const viewOf = (bytes: Bytes): DataView => new DataView(bytes.buffer, bytes.byteOffset, bytes.length);

export function entriesOf(bytes: Bytes, file: string): ZipEntry[] {
  try {
    return [...listed(bytes, file)];
  } catch (error) {
    throw error instanceof RangeError ? new Refusal("bad_json", `${file}: ${DAMAGED}`) : error;
  }
}

function* listed(bytes: Bytes, file: string): Generator<ZipEntry> {
  const view = viewOf(bytes);
  const u16 = (at: number): number => view.getUint16(at, true);
  const u32 = (at: number): number => view.getUint32(at, true);
  const u64 = (at: number): number => Number(view.getBigUint64(at, true));
  let end = bytes.length - END_BYTES;
  while (u32(end) !== SIGNATURE.end) end--;
  const wideEnd = u32(end - 20) === SIGNATURE.locator ? u64(end - 12) : undefined;
  let [count, at] = wideEnd === undefined ? [u16(end + 10), u32(end + 16)] : [u64(wideEnd + 32), u64(wideEnd + 48)];
  for (; count > 0; count--) {
    if (u32(at) !== SIGNATURE.listed) throw new RangeError(DAMAGED);
    const extras = at + 46 + u16(at + 28);
    const comment = extras + u16(at + 30);
    let field = extras;
    while (field < comment && u16(field) !== 1) field += 4 + u16(field + 2);
    let wide = field - 4;
    const [, size = 0, offset = 0] = [24, 20, 42].map((place) =>
      u32(at + place) === WIDE ? u64((wide += 8)) : u32(at + place),
    );
    const start = offset + 30 + u16(offset + 26) + u16(offset + 28);
    const method = u16(at + 10);
    const name = new TextDecoder().decode(bytes.subarray(at + 46, extras));
    yield { name, chunks: () => unpacked(bytes.subarray(start, start + size), method, `${file}/${name}`) };
    at = comment + u16(at + 32);
  }
}

async function* unpacked(packed: Bytes, method: number, file: string): AsyncGenerator<Uint8Array> {
  if (!Object.values(METHOD).includes(method))
    throw new Refusal("bad_json", `${file}: Compression method ${method} is not supported.`);
  try {
    if (method === METHOD.stored) yield packed;
    else if (method === METHOD.zstd) yield* fromZstd(packed);
    else yield* new Blob([packed]).stream().pipeThrough(new DecompressionStream("deflate-raw"));
  } catch {
    throw new Refusal("bad_json", `${file}: The compressed data is damaged.`);
  }
}

function* fromZstd(packed: Bytes): Generator<Uint8Array> {
  const ready: Uint8Array[] = [];
  const stream = new Decompress((chunk) => void ready.push(chunk));
  for (let at = 0; at < packed.length; at += ZSTD_SLICE_BYTES) {
    stream.push(packed.subarray(at, at + ZSTD_SLICE_BYTES), at + ZSTD_SLICE_BYTES >= packed.length);
    yield* ready.splice(0);
  }
}
