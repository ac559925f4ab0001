import { useState, type ReactNode } from "react";
import { count } from "@/lib/base/text";
import { AgentText } from "./agent-text";
import { excerptEnd } from "./excerpt";
import { MoreButton } from "./more-button";

/** More than this in one go would freeze the page if every character were a hidden one. */
export const STEP_CHARS = 100_000;

/** A remainder this short takes less room than the button that would hide it. */
const SLIGHT = /^.{0,24}$/;

type Props = { text: string; chars?: number; lines?: number; prose?: boolean };

/** Text of any length. What is left out is counted on the button that shows it. */
export function LongText({ text, chars = 600, lines = 8, prose }: Props): ReactNode {
  const [steps, setSteps] = useState(0);
  const cut = steps === 0 ? excerptEnd(text, chars, lines) : excerptEnd(text, steps * STEP_CHARS);
  const end = SLIGHT.test(text.slice(cut)) ? text.length : cut;
  const left = text.length - end;
  const isLastStep = text.length <= (steps + 1) * STEP_CHARS;
  return (
    <>
      <AgentText text={text.slice(0, end)} prose={prose} />
      {(left > 0 || steps > 0) && (
        <MoreButton folded={left > 0} onClick={() => setSteps(left > 0 ? steps + 1 : 0)}>
          {left > 0 ? `… ${count(left, "more character")}. ${isLastStep ? "Show all" : "Show more"}` : "Show less"}
        </MoreButton>
      )}
    </>
  );
}
