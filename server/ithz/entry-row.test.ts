import { sql } from "drizzle-orm";
import { expect, it, onTestFinished } from "vitest";
import { sha256 } from "@/lib/base/hash";
import { canonical } from "@/lib/base/json";
import { startDeployment } from "@/test/deployment";
import { columnsOf, textFrom } from "./entry-row";

it("gives an entry's text back, in SQL and outside it, whatever its words are", async () => {
  const gate = await startDeployment();
  onTestFinished(gate.close);
  const many = Array.from({ length: 9 }, (_, n) => sha256(String(n % 8)));
  for (const tool of ["pay", "%", "%1$s %% %s %3$s $& $1", "run_1", 'x"run_1', many[0], `é"${many[1]}"`]) {
    const entry = { run: "run_1", case: "case_1", action: many[0], rules: many, tool, a: tool };
    const columns = columnsOf(entry, canonical(entry));
    const { body, run, case_id, hashes } = columns;
    const filled = sql`select entry_text(${body}, ${run}, ${case_id}, decode(${hashes}, 'hex')) as text`;
    expect(hashes).toHaveLength(6 * 64);
    expect(textFrom(columns)).toBe(canonical(entry));
    expect(await gate.context.database.rows(filled)).toEqual([{ text: canonical(entry) }]);
  }
});
