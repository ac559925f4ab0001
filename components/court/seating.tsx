import type { ReactNode } from "react";
import { Snippet } from "@/components/ui/copy";
import { Section } from "@/components/ui/layout";

const EXAMPLE = `COUNTERSIGN_FIRST_OPPONENT=anthropic:MODEL
ANTHROPIC_API_KEY=…

COUNTERSIGN_SECOND_OPPONENT=google:MODEL
GOOGLE_GENERATIVE_AI_API_KEY=…

COUNTERSIGN_JUDGE=ollama:MODEL
COUNTERSIGN_OLLAMA_URL=http://localhost:11434/v1`;

export function Seating(): ReactNode {
  return (
    <Section
      title="Seating models"
      lead="Set these in the server’s environment and restart it. A model is sent the case’s evidence, with credentials replaced. Its key never reaches the ledger."
    >
      <Snippet label="Environment" text={EXAMPLE} />
    </Section>
  );
}
