import type { ReactNode } from "react";
import { useAnswer } from "@/components/api/queries";
import { FileDiff } from "@/components/diff/file-diff";
import { Badge } from "@/components/ui/badge";
import { LongText } from "@/components/ui/long-text";
import { Notice } from "@/components/ui/notice";
import { Loaded } from "@/components/ui/states";
import type { MotionOf } from "@/lib/people/statement";

/** What an amendment would change, in sentences and then line by line. */
export function Amendment({ statement: { pack, base, source } }: { statement: MotionOf<"amend"> }): ReactNode {
  const preview = useAnswer("previewAmendment", { body: source === null ? { remove: pack } : { source } });
  const constitution = useAnswer("getConstitution");
  return (
    <>
      <Loaded query={preview}>
        {({ changes }) => (
          <ul aria-label="What it changes" className="flex flex-col gap-1.5 text-sm">
            {changes.map(({ loosens, says }, index) => (
              <li key={index} className="flex gap-2">
                <Badge tone={loosens ? "wait" : "neutral"}>{loosens ? "May loosen" : "Narrows"}</Badge>
                <span className="min-w-0">
                  <LongText text={says} />
                </span>
              </li>
            ))}
          </ul>
        )}
      </Loaded>
      <Loaded query={constitution}>
        {({ packs }) => {
          const present = packs.find(({ name }) => name === pack);
          const texts = { before: present?.source, after: source ?? undefined };
          return (
            <>
              {(present?.hash ?? null) !== base && (
                <Notice tone="wait">The pack has changed since this was proposed, so it must be proposed again.</Notice>
              )}
              <FileDiff
                change={{
                  op: source === null ? "delete" : "write",
                  path: pack,
                  existed: !!present,
                  own: false,
                  place: "unknown",
                  ...texts,
                }}
              />
            </>
          );
        }}
      </Loaded>
    </>
  );
}
