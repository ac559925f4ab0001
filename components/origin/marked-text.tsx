import type { ReactNode } from "react";
import { AgentText } from "@/components/ui/agent-text";
import { TONE_MARK } from "@/components/ui/tone";
import { piecesOf, type Mark } from "./marks";

export function MarkedText({ text, marks }: { text: string; marks: readonly Mark[] }): ReactNode {
  return piecesOf(text, marks).map((piece, index) =>
    piece.tone ? (
      <mark key={index} className={`rounded-xs font-medium text-ink ${TONE_MARK[piece.tone]}`}>
        <AgentText text={piece.text} />
      </mark>
    ) : (
      <AgentText key={index} text={piece.text} />
    ),
  );
}
