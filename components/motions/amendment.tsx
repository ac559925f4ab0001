import type { ReactNode } from "react";
import { useAnswer } from "@/components/api/queries";
import { SourceDiff } from "@/components/diff/source-diff";
import { Notice } from "@/components/ui/notice";
import { Loaded } from "@/components/ui/states";
import { count, visible } from "@/lib/base/text";
import type { AmendmentView } from "@/lib/client/views/amendment";
import type { MotionOf } from "@/lib/schema/statement";
import { Backtest } from "./backtest";
import { Changes } from "./changes";
import { TestResults } from "./test-results";

type Props = { statement: Pick<MotionOf<"amend">, "pack" | "base" | "source"> };

/** What an amendment would change, in sentences and then line by line. */
export function Amendment({
  statement: { pack, base, source },
  besideEditor,
}: Props & { besideEditor?: boolean }): ReactNode {
  const preview = useAnswer("previewAmendment", { body: source === null ? { remove: pack } : { source } });
  const constitution = useAnswer("getConstitution");
  return (
    <>
      <Loaded query={preview}>{({ changes }) => <Changes changes={changes} />}</Loaded>
      {preview.data && <Checks preview={preview.data} besideEditor={besideEditor} />}
      <Backtest key={source} draft={source === null ? { remove: pack } : { source }} />
      <Loaded query={constitution}>
        {({ packs }) => {
          const present = packs.find(({ name }) => name === pack);
          return (
            <>
              {(present?.hash ?? null) !== base && (
                <Notice tone="wait">The pack has changed since this was proposed, so it must be proposed again.</Notice>
              )}
              <SourceDiff name={pack} before={present?.source ?? null} after={source} />
            </>
          );
        }}
      </Loaded>
    </>
  );
}

/** An editor shows the draft's own tests, and all that has a line, by itself. */
function Checks({ preview, besideEditor }: { preview: AmendmentView; besideEditor?: boolean }): ReactNode {
  const { mistakes, warnings, tests, broken, dropped, refusal } = preview;
  const notes = [...mistakes, ...warnings].filter((note) => !(besideEditor && note.startsWith("Line ")));
  if (dropped.length > 0) notes.push(`It removes or changes ${count(dropped.length, "test")}: ${dropped.join("; ")}.`);
  return (
    <>
      {notes.map((note, index) => (
        <Notice key={index} tone={mistakes.includes(note) ? "stop" : "wait"}>
          {visible(note)}
        </Notice>
      ))}
      {!besideEditor && tests.length > 0 && <TestResults results={tests} />}
      {broken.length > 0 && (
        <TestResults results={broken} title={`It breaks ${count(broken.length, "test")} of other packs.`} />
      )}
      {refusal !== null && <Notice tone="stop">It cannot be signed. {visible(refusal)}</Notice>}
    </>
  );
}

/** Why an amendment has to wait. */
export function Loosenings({ statement: { pack, source } }: Props): ReactNode {
  const preview = useAnswer("previewAmendment", { body: source === null ? { remove: pack } : { source } }).data;
  if (!preview) return null;
  return (
    <div className="my-1.5">
      <Changes changes={preview.changes.filter(({ loosens }) => loosens)} first={3} />
    </div>
  );
}
