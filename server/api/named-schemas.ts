import { z } from "zod";
import { ERROR_STATUS } from "@/lib/base/errors";
import { caseFileView, caseSummaryView, caseView } from "@/lib/client/views/cases";
import { haltView, motionView } from "@/lib/client/views/governance";
import { entryView } from "@/lib/client/views/ledger";
import { personRef, personView, sessionView, signedBy } from "@/lib/client/views/people";
import { runView } from "@/lib/client/views/runs";
import { amendmentView } from "@/lib/client/views/amendment";
import { diffSchema } from "@/lib/schema/change";
import { decisionSchema, findingSchema } from "@/lib/schema/decision";
import { placedBlobSchema } from "@/lib/schema/erasure";
import { evidenceSchema } from "@/lib/schema/evidence";
import { haltScopeSchema } from "@/lib/schema/halt";
import { hearingSchema, seatSchema } from "@/lib/schema/hearing";
import { directiveSchema, passageSchema, tracedTargetSchema } from "@/lib/schema/origin";

export const errorSchema = z.object({
  error: z.object({ code: z.string().meta({ examples: Object.keys(ERROR_STATUS) }), message: z.string() }),
});

/** What answers share. Code generators make their type names from these. */
const NAMED: Record<string, z.ZodType> = {
  Amendment: amendmentView,
  Case: caseView,
  CaseFile: caseFileView,
  CaseSummary: caseSummaryView,
  Decision: decisionSchema,
  Diff: diffSchema,
  Directive: directiveSchema,
  Error: errorSchema,
  Evidence: evidenceSchema,
  Finding: findingSchema,
  Halt: haltView,
  HaltScope: haltScopeSchema,
  HashedEntry: entryView,
  Hearing: hearingSchema,
  Motion: motionView,
  Passage: passageSchema,
  Person: personView,
  PersonRef: personRef,
  PlacedBlob: placedBlobSchema,
  Run: runView,
  Seat: seatSchema,
  Session: sessionView,
  Target: tracedTargetSchema,
};

// Given to the document as components, they would be read as inputs too, and the answers would get other names.
for (const [id, schema] of Object.entries(NAMED)) z.globalRegistry.add(schema, { ...schema.meta(), id });

/** Answers only extend it, so it has to be listed. */
export const EXTENDED = { Signer: signedBy };
