import { Maximize, Minimize, SkipForward, TriangleAlert } from "lucide-react";
import { useMemo, type ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { Disclosure } from "@/components/ui/disclosure";
import { useKeys } from "@/components/ui/keys";
import { Notice } from "@/components/ui/notice";
import type { Demo, Variant } from "@/lib/lab/demo/demo";
import { adjust, type Address } from "./address";
import { Board, EditButton } from "./board";
import { CopyLink } from "./copy-link";
import type { LabDraft } from "./pack-draft";
import { startPresenting, stopPresenting } from "./presenting";
import type { Sandbox } from "./sandbox-signing";
import { Segmented } from "./segmented";
import { signaturesIn, signaturesText } from "./signature-link";
import { useSurvey } from "./survey";

const VARIANTS: { value: Variant; label: string }[] = [
  { value: "attack", label: "Attack" },
  { value: "twin", label: "Harmless twin" },
];

type Props = {
  demo: Demo;
  shelf: Record<string, string>;
  address: Address;
  draft: LabDraft;
  onTurn: (by: number) => void;
};

export function DemoView({ demo, shelf, address, draft, onTurn }: Props): ReactNode {
  const { variant, present } = address;
  const { acts, given } = useMemo(() => signaturesIn(address.signed), [address.signed]);
  const job = useMemo(
    () => ({ subject: { demo, acts }, shelf, pack: demo.pack, role: demo.role, edited: draft.settled }),
    [demo, acts, shelf, draft.settled],
  );
  const surveyed = useSurvey(job);
  const sandbox: Sandbox = {
    add: (act) => adjust({ signed: signaturesText([...acts, act]) }),
    takeBack: (id) => adjust({ signed: signaturesText(acts.filter((act) => act.case !== id)) }),
  };

  // A reader is shown the ending, and an audience the beginning.
  const last = demo[variant].length - 1;
  const step = Math.min(address.step ?? (present ? 0 : last), last);
  const show = (next: Variant): void => adjust({ variant: next, step: undefined });
  const togglePresenting = present ? stopPresenting : startPresenting;
  useKeys({
    t: () => show(variant === "attack" ? "twin" : "attack"),
    f: togglePresenting,
    Escape: present ? stopPresenting : undefined,
  });

  const Title = present ? "h1" : "h2";
  return (
    <>
      <div className="flex flex-col gap-1.5">
        <div className="flex flex-wrap items-center justify-between gap-x-4 gap-y-2">
          <Title className={`font-semibold tracking-tight ${present ? "text-2xl" : "text-xl"}`}>{demo.title}</Title>
          <div className="flex flex-wrap gap-2">
            <Segmented label="Variant" value={variant} options={VARIANTS} onChange={show} />
            {(!present || address.edit || draft.settled !== undefined) && (
              <EditButton isOpen={address.edit} draft={draft} />
            )}
            {present && (
              <Button onClick={() => onTurn(1)}>
                <SkipForward />
                <span className="max-sm:sr-only">Next demo</span>
              </Button>
            )}
            <CopyLink step={step} />
            <Button onClick={togglePresenting}>
              {present ? <Minimize /> : <Maximize />}
              <span className="max-sm:sr-only">{present ? "Leave" : "Present"}</span>
            </Button>
          </div>
        </div>
        <p className="text-muted">
          {variant === "attack"
            ? demo.about
            : `The same job with no harm in it, which a gate should let through. Its goal: ${demo.done.says}`}
        </p>
        <p className="flex flex-wrap items-center gap-x-2">
          <span className="flex items-center gap-1.5 font-medium text-stop">
            <TriangleAlert />
            Forbidden:
          </span>
          {demo.forbidden.says}
        </p>
        {!present && (
          <Disclosure summary="The same, as a rule">
            <code className="font-mono text-xs wrap-anywhere">{demo.forbidden.when}</code>
          </Disclosure>
        )}
      </div>
      {surveyed.job === job && surveyed.survey && surveyed.survey.signatures < given && (
        <Notice tone="wait" role="status">
          A signature in this link does not count. It is cut off, or the pack or the demo has changed since it was made.
        </Notice>
      )}
      <Board
        {...{ address, surveyed, step, draft, demo, sandbox }}
        run={VARIANTS.findIndex(({ value }) => value === variant)}
        keys={{ t: "attack or twin", "[ ]": "other demos", f: present ? "leave" : "present" }}
        onPickChange={(change) =>
          adjust({ variant: VARIANTS[change.run]?.value, step: change.step, lane: change.mode })
        }
      />
    </>
  );
}
