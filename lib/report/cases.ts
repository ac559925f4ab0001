import { clip, count } from "@/lib/base/text";
import { tagOf } from "@/lib/schema/records/people";
import { outcomeIn, stateNameOf } from "@/lib/schema/case-state";
import { ERASED } from "@/lib/schema/erasure";
import { MAX_CASES, MAX_NOTES, MAX_TEXT, type CaseList, type CaseRow } from "./case-list";
import type { Governance } from "./governance";
import { code, lines, markup, said, table, type Html } from "./html";
import { moment } from "./wording";

const second = (time: string): string => moment(time).slice(0, 19);

export function casesSection({ rows, total }: CaseList, governance: Governance): Html {
  if (total === 0) return markup`<h2>Cases</h2><p>The selection holds no case.</p>`;
  const extent =
    rows.size < total
      ? markup`<b class="wait">Only the first ${rows.size.toLocaleString("en")} of ${count(total, "case")} are listed. Export shorter periods for the rest.</b>`
      : `${count(total, "case")}, oldest first, with none of the bundle’s selection left off.`;
  const headings = ["Time (UTC)", "Action", "Status and rules", "Signed by, or waiver", "Court", "Outcome and notes"];
  const cells = [...rows.values()].map((row) => cellsOf(row, governance));
  return markup`<h2>Cases</h2>
<p>${extent} <small>A report lists at most ${count(MAX_CASES, "case")} and ${MAX_NOTES} notes on each. “…” marks a text cut at ${count(MAX_TEXT, "character")}.</small></p>
<div class="cases" tabindex="0">${table(headings, cells)}</div>`;
}

function cellsOf(row: CaseRow, { people, waivers, agents }: Governance): Html[] {
  // Two people may share a name, so the start of the id goes with it.
  const who = (id: string): Html => markup`${said(people.get(id)?.name ?? "")} <small>${code(tagOf(id))}</small>`;
  const { agent = "", project = null } = row.whose ?? {};
  const key = agents.get(agent);
  const acts = row.acts.map(
    ({ by, act, time, text, void: why }) =>
      markup`${act === "approve" ? "Approved" : "Rejected"} by ${who(by)} <small>${second(time)}</small>${text !== null && markup`: ${said(text)}`}${why !== undefined && markup` <b class="wait">Void.</b> ${why}`}`,
  );
  const waived = row.waivers.map((id) => {
    const waiver = waivers.get(id);
    const signers = waiver?.by.map((by) => markup` ${who(by)}`);
    if (!waiver) return markup`Waiver ${code(id)}`;
    if (!waiver.terms) return markup`<b class="wait">HMAC waiver</b> ${code(id)}, imported by${signers}`;
    const { reason, says } = waiver.terms;
    return markup`Waiver ${code(id)}, signed by${signers}: ${said(reason)} <small>${said(clip(says, MAX_TEXT))}</small>`;
  });
  const notes = row.notes.map(
    ({ by, time, text }) =>
      markup`Note by ${who(by)} <small>${second(time)}</small>: ${text === null ? "its text is not in this bundle" : said(text)}`,
  );
  const unsigned = markup`<small>${row.decided === "allowed" ? "None was required" : "Nobody"}</small>`;
  const state = stateNameOf(row);
  const status = state === row.decided ? state : `${row.decided}, then ${state}`;
  const { reason = ERASED, by = null } = row.closed ?? {};
  return [
    lines([second(row.time), markup`<small>Entry ${row.seq}</small>`]),
    lines([
      row.says === null ? markup`<i>The sentence is not available.</i>` : said(row.says),
      ...row.effects.map((line) => markup`<small>${said(line)}</small>`),
      key !== undefined &&
        markup`<small>Agent ${said(key.label)} of ${who(key.owner)}${project !== null && markup`, in ${said(project)}`}</small>`,
      markup`<small>Role ${said(row.role)}, tool ${said(row.tool)}</small>`,
      markup`<small>${code(row.id)}</small>`,
    ]),
    lines([
      markup`<b>${status}</b>${by !== null && markup` by ${who(by)}`}`,
      !row.enforced && markup`<b class="wait">observed only</b>`,
      said(row.rules.join(", ")),
    ]),
    acts.length + waived.length > 0 ? lines([...acts, ...waived]) : unsigned,
    row.court === null ? markup`<small>No hearing</small>` : markup`${row.court}`,
    lines([
      outcomeIn(row)[0],
      reason !== ERASED && !row.acts.some(({ text }) => text === reason) && said(reason),
      ...row.files.map(
        ({ text, time, by }) =>
          markup`${text}${by !== undefined && markup`, by ${who(by)}`} <small>${second(time)}</small>`,
      ),
      ...notes,
      row.noteCount > notes.length && `${count(row.noteCount - notes.length, "more note")} in the bundle`,
      row.erased.length > 0 && markup`<b class="wait">Erased:</b> ${row.erased.join(", ")}`,
    ]),
  ];
}
