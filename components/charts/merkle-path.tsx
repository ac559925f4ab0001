import { linkVertical, scaleLinear } from "d3";
import type { ReactNode } from "react";
import { nodeHash } from "@/lib/ledger/merkle";
import { inclusionPath, type Inclusion } from "@/lib/ledger/proof";

const WIDTH = 520;
const BOX = { width: 148, height: 24 };
const ROW = 42;

const LOOKS = {
  end: { box: "fill-ink", hash: "fill-surface", label: "fill-surface" },
  computed: { box: "fill-surface stroke-ink", hash: "fill-ink", label: "fill-muted" },
  given: { box: "fill-sunken stroke-edge", hash: "fill-ink", label: "fill-muted" },
};

type Node = { hash: string; label: string; level: number; side: number; look: keyof typeof LOOKS };

const compact = new Intl.NumberFormat("en", { notation: "compact" });

function spanLabel(start: number, end: number): string {
  const range = end - start === 1 ? `#${start}` : `#${start}–${end - 1}`;
  return range.length <= 10 ? range : `${compact.format(end - start)} of them`;
}

/** The entry, each sibling that the proof gives on its own side, and the hash that the two make one level up. */
function nodesOf({ leaf, index, size, proof }: Inclusion): Node[] {
  const nodes: Node[] = [{ hash: leaf, label: `#${index}`, level: 0, side: 0, look: "end" }];
  let hash = leaf;
  for (const [level, { start, end }] of inclusionPath(index, size).entries()) {
    const sibling = proof[level] ?? "";
    const isLeft = end <= index;
    const isRoot = level === proof.length - 1;
    hash = isLeft ? nodeHash(sibling, hash) : nodeHash(hash, sibling);
    nodes.push(
      { hash: sibling, label: spanLabel(start, end), level, side: isLeft ? -1 : 1, look: "given" },
      { hash, label: isRoot ? "root" : "computed", level: level + 1, side: 0, look: isRoot ? "end" : "computed" },
    );
  }
  return nodes;
}

export function MerklePath(inclusion: Inclusion): ReactNode {
  const depth = inclusion.proof.length;
  const height = depth * ROW + BOX.height + 2;
  const x = scaleLinear([-1, 1], [BOX.width / 2 + 1, WIDTH - BOX.width / 2 - 1]);
  const y = (level: number): number => (depth - level) * ROW + BOX.height / 2 + 1;
  const edge = linkVertical<Node, [number, number]>()
    .source(({ side, level }) => [x(side), y(level) - BOX.height / 2])
    .target(({ side, level }) => [x(side / 4), y(level + 1) + BOX.height / 2]);

  return (
    <div
      role="img"
      tabIndex={0}
      aria-label={`The path from entry ${inclusion.index} up to the root`}
      className="overflow-x-auto"
    >
      <svg viewBox={`0 0 ${WIDTH} ${height}`} className="mx-auto w-full max-w-130 min-w-100 text-[11px]">
        {nodesOf(inclusion).map((node, at) => (
          <g key={at}>
            {node.level < depth && (
              <path
                d={edge(node) ?? ""}
                className={`fill-none ${node.side ? "stroke-edge" : "stroke-ink"}`}
                strokeWidth={1.25}
              />
            )}
            <g transform={`translate(${x(node.side) - BOX.width / 2} ${y(node.level) - BOX.height / 2})`}>
              <title>{node.hash}</title>
              <rect {...BOX} rx={6} className={LOOKS[node.look].box} />
              <text x={9} y={16} className={`font-mono ${LOOKS[node.look].hash}`}>
                {node.hash.slice(0, 8)}…
              </text>
              <text x={BOX.width - 9} y={16} textAnchor="end" className={LOOKS[node.look].label}>
                {node.label}
              </text>
            </g>
          </g>
        ))}
      </svg>
    </div>
  );
}
