import { max, scaleSqrt } from "d3";
import { Ban, TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";
import { AgentText } from "@/components/ui/agent-text";

export type Cell = { standing: "granted" | "excepted" | "absent"; runs: number };
export type MatrixRow = { tool: string; kind: string; cells: Cell[] };

function lookOf({ standing, runs }: Cell, size: number): { symbol: ReactNode; words: ReactNode } {
  const times = `${runs.toLocaleString("en")}×`;
  if (runs > 0 && standing === "granted") {
    return {
      symbol: <span className="rounded-full bg-ink" style={{ width: size, height: size }} />,
      words: `Run\u00A0${times}`,
    };
  }
  if (runs > 0) return { symbol: <TriangleAlert className="size-3.5 text-wait" />, words: `Not granted, run ${times}` };
  switch (standing) {
    case "granted":
      return { symbol: <span className="size-2 rounded-full border border-muted" />, words: "Unused" };
    case "excepted":
      return { symbol: <Ban className="size-3.5" />, words: "Excepted" };
    case "absent":
      return { symbol: "–", words: <span className="sr-only">Not granted</span> };
  }
}

function Mark({ cell, size }: { cell: Cell; size: number }): ReactNode {
  const { symbol, words } = lookOf(cell, size);
  return (
    <span
      className={`relative flex items-center gap-1.5 text-xs sm:whitespace-nowrap tabular-nums ${cell.runs > 0 ? "font-medium" : "text-muted"}`}
    >
      <span aria-hidden className="grid size-5 shrink-0 place-items-center">
        {symbol}
      </span>
      {words}
    </span>
  );
}

/** Tools down, roles across. A dot grows with how often the role has run the tool. */
export function GrantMatrix({ label, roles, rows }: { label: string; roles: string[]; rows: MatrixRow[] }): ReactNode {
  const most = max(rows, ({ cells }) => max(cells, ({ runs }) => runs)) ?? 0;
  const size = scaleSqrt([1, Math.max(most, 10)], [8, 18]);
  return (
    <div role="group" aria-label={label} tabIndex={0} className="card overflow-x-auto">
      <table className="w-full text-left text-sm">
        <thead>
          <tr>
            <th scope="col" className="sticky left-0 z-1 bg-surface px-4 py-2 font-normal text-muted">
              Tool
            </th>
            {roles.map((role) => (
              <th key={role} scope="col" className="px-2 sm:min-w-32 sm:px-3 py-2 font-medium">
                <AgentText text={role} />
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map(({ tool, kind, cells }) => (
            <tr key={tool} className="border-t">
              <th scope="row" className="sticky left-0 z-1 min-w-36 bg-surface px-4 py-1.5 text-xs font-normal">
                <AgentText className="mr-1 font-mono" text={tool} /> <span className="text-muted">{kind}</span>
              </th>
              {cells.map((cell, index) => (
                <td key={index} className="px-2 py-1.5 sm:px-3">
                  <Mark cell={cell} size={size(cell.runs)} />
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
