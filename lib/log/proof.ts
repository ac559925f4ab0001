import { frontierNodes, isHash, isTreeSize, joinSubtrees, nodeHash, type NodeId } from "./merkle";

/** Answers with the hash of each node, in the order asked. It is called once a proof. */
export type ReadNodes = (ids: NodeId[]) => Promise<string[]>;

export type Inclusion = { leaf: string; index: number; size: number; proof: readonly string[]; root: string };
type Consistency = { size1: number; size2: number; root1: string; root2: string; proof: readonly string[] };

/** The leaves from `start` up to, but without, `end`. */
type Span = { start: number; end: number };

/** Walks from the root towards leaf `index` until `arrived`. The siblings passed are listed lowest first. */
function descend(index: number, size: number, arrived: (span: Span) => boolean): { span: Span; siblings: Span[] } {
  let span = { start: 0, end: size };
  const siblings: Span[] = [];
  while (!arrived(span)) {
    let width = 1;
    while (2 * width < span.end - span.start) width *= 2;
    const left = { start: span.start, end: span.start + width };
    const right = { start: left.end, end: span.end };
    siblings.unshift(index < left.end ? right : left);
    span = index < left.end ? left : right;
  }
  return { span, siblings };
}

/** The spans whose hashes make up the proof for leaf `index`, lowest first. */
export function inclusionPath(index: number, size: number): Span[] {
  return descend(index, size, ({ start, end }) => end - start === 1).siblings;
}

/** Starts with the last subtree of the old tree, unless that is the whole old tree, whose root the verifier has. */
function consistencyPath(size1: number, size2: number): Span[] {
  const { span, siblings } = descend(size1 - 1, size2, ({ end }) => end === size1);
  return span.start === 0 ? siblings : [span, ...siblings];
}

async function hashSpans(spans: Span[], read: ReadNodes): Promise<string[]> {
  const groups = spans.map(({ start, end }) =>
    frontierNodes(end - start).map(({ level, index }) => ({ level, index: index + start / 2 ** level })),
  );
  const ids = groups.flat();
  const hashes = ids.length === 0 ? [] : [...(await read(ids))];
  if (hashes.length !== ids.length || !hashes.every(isHash)) throw new Error("Some of the tree's nodes are missing.");
  return groups.map((group) => joinSubtrees(hashes.splice(0, group.length)));
}

const hasLeaf = (index: number, size: number): boolean => isTreeSize(index) && isTreeSize(size) && index < size;

/** The root that the tree had when it held `size` leaves. */
export async function rootAt(size: number, read: ReadNodes): Promise<string> {
  return joinSubtrees(await hashSpans([{ start: 0, end: size }], read));
}

export async function inclusionProof(index: number, size: number, read: ReadNodes): Promise<string[]> {
  if (!hasLeaf(index, size)) throw new RangeError(`A tree of ${size} leaves has no leaf ${index}.`);
  return hashSpans(inclusionPath(index, size), read);
}

/** Needs 0 < size1 <= size2: RFC 6962 defines no proof from the empty tree. */
export async function consistencyProof(size1: number, size2: number, read: ReadNodes): Promise<string[]> {
  if (!hasLeaf(size1 - 1, size2)) throw new RangeError(`No proof leads from ${size1} leaves to ${size2}.`);
  return hashSpans(consistencyPath(size1, size2), read);
}

/** Whether the leaf hash `leaf` is at `index` in the tree of `size` leaves with this root. Malformed input is false. */
export function verifyInclusion({ leaf, index, size, proof, root }: Inclusion): boolean {
  if (!hasLeaf(index, size) || ![leaf, ...proof].every(isHash)) return false;
  const path = inclusionPath(index, size);
  if (proof.length !== path.length) return false;
  let hash = leaf;
  for (const [step, { end }] of path.entries()) {
    const sibling = proof[step] ?? "";
    hash = end <= index ? nodeHash(sibling, hash) : nodeHash(hash, sibling);
  }
  return hash === root;
}

/** Whether the second tree only appends to the first. Malformed input is false, and so is a first tree that is empty. */
export function verifyConsistency({ size1, size2, root1, root2, proof }: Consistency): boolean {
  if (!hasLeaf(size1 - 1, size2)) return false;
  if (size1 === size2) return proof.length === 0 && root1 === root2;
  const path = consistencyPath(size1, size2);
  if (proof.length !== path.length || ![root1, ...proof].every(isHash)) return false;
  let oldHash = root1;
  let newHash = root1;
  for (const [step, { end }] of path.entries()) {
    const hash = proof[step] ?? "";
    if (end === size1) {
      oldHash = newHash = hash;
    } else if (end < size1) {
      oldHash = nodeHash(hash, oldHash);
      newHash = nodeHash(hash, newHash);
    } else {
      newHash = nodeHash(newHash, hash);
    }
  }
  return oldHash === root1 && newHash === root2;
}
