import { count } from "@/lib/base/text";
import { PRINCIPLES } from "@/lib/policy/principles";
import type { CaseList } from "./case-list";
import type { Governance } from "./governance";
import { code, lines, markup, said, table, type Html } from "./html";
import { moment } from "./wording";

const MAX_CONSTITUTIONS = 20;

const day = (time: string): string => moment(time).slice(0, 16);

export function peopleSection({ people }: Governance): Html {
  if (people.size === 0) return markup`<h2>People</h2><p>Nobody has enrolled.</p>`;
  const rows = [...people].map(([id, { name, kind, removed, isUnvouched, keys }]) => [
    markup`${said(name)} <small>${code(id.slice(7, 15))}</small>`,
    lines([
      kind === "security" ? "security officer" : kind,
      removed && `removed ${day(removed)}`,
      isUnvouched && "by the server’s word",
    ]),
    lines(
      keys.map(
        ({ fingerprint, kind, time, revoked }) =>
          markup`${code(fingerprint)} <small>${kind}, enrolled ${day(time)}${revoked && `, revoked ${day(revoked)}`}</small>`,
      ),
    ),
  ]);
  return markup`<h2>People</h2>
<p>People choose their own names. A fingerprint is what identifies a key.</p>
${table(["Name", "Kind", "Fingerprints of their keys"], rows)}`;
}

/** The constitutions that judged the listed cases, or with no case the last one in force. */
export function constitutionSection({ constitutions, inForce }: Governance, { rows }: CaseList): Html {
  const judged = new Map<string, number>();
  for (const { constitution } of rows.values()) judged.set(constitution, (judged.get(constitution) ?? 0) + 1);
  if (judged.size === 0 && inForce !== null) judged.set(inForce, 0);
  const shown = [...judged].slice(-MAX_CONSTITUTIONS);
  const texts = new Map(shown.flatMap(([hash]) => constitutions.get(hash) ?? []).map((pack) => [pack.hash, pack]));

  const versions = shown.map(([hash, cases]) => {
    const packs = constitutions.get(hash)?.map(({ name, hash, time }) => [said(name), code(hash), day(time)]);
    return markup`<div class="whole"><h3>Constitution ${code(hash)}</h3>
<p>It judged ${count(cases, "listed case")}${hash === inForce && ", and is the last in this bundle"}.</p>
${packs ? table(["Pack", "SHA-256 of its text", "Since (UTC)"], packs) : markup`<p class="wait">This version of Countersign cannot tell its packs from the bundle.</p>`}</div>`;
  });
  const sources = [...texts.values()].map(
    ({ name, hash, source }) =>
      markup`<details><summary>The text of ${said(name)} ${code(hash.slice(0, 10))} <small>(printed when open)</small></summary><pre>${source}</pre></details>`,
  );
  const principles = PRINCIPLES.map(({ id, name, text }) => [markup`<b>${id}</b> ${name}`, text]);
  return markup`<h2>Constitution</h2>
${table(["Principle", "Text"], principles)}
${judged.size > shown.length && markup`<p class="wait">Only the last ${shown.length} of ${judged.size} constitutions are listed.</p>`}
${versions}${sources}`;
}
