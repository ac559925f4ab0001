import { z } from "zod";
import { caseFileView, caseSummaryView, caseView } from "@/lib/client/views/cases";
import { amendmentView, haltView, motionView } from "@/lib/client/views/governance";
import { entryView } from "@/lib/client/views/ledger";
import { personRef, personView, sessionView, signedBy } from "@/lib/client/views/people";
import { runView } from "@/lib/client/views/runs";
import { decisionSchema, findingSchema } from "@/lib/core/decision";
import { evidenceSchema } from "@/lib/core/evidence";
import { haltScopeSchema } from "@/lib/core/halt";
import { hearingSchema, seatSchema } from "@/lib/court/hearing";
import type { JsonObject } from "@/lib/encoding/json";
import { placedBlobSchema } from "@/lib/erasure/erasable";
import { ERROR_STATUS } from "@/lib/errors";
import { directiveSchema, passageSchema, tracedTargetSchema } from "@/lib/origin/origin";
import { diffSchema } from "@/lib/world/change";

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
  Signer: signedBy,
  Target: tracedTargetSchema,
};
const NAMES = new Map<unknown, string>(Object.entries(NAMED).map(([name, schema]) => [schema, name]));

function convert(schema: z.ZodType, parameters: z.core.ToJSONSchemaParams): JsonObject {
  const { $schema, ...converted } = z.toJSONSchema(schema, { unrepresentable: "any", ...parameters });
  return converted as JsonObject;
}

export const inputSchemaOf = (schema: z.ZodType): JsonObject => convert(schema, { io: "input" });

/** No object is closed, so a client that checks answers still takes the fields that a later version adds. */
export function answerSchemaOf(schema: z.ZodType, spellOut?: z.ZodType): JsonObject {
  return convert(schema, {
    io: "output",
    override({ zodSchema, jsonSchema }) {
      if (jsonSchema.additionalProperties === false) delete jsonSchema.additionalProperties;
      if (jsonSchema.format === "date-time") delete jsonSchema.pattern;
      const name = NAMES.get(zodSchema);
      if (name === undefined || name === NAMES.get(spellOut)) return;
      for (const keyword of Object.keys(jsonSchema)) Reflect.deleteProperty(jsonSchema, keyword);
      jsonSchema.$ref = `#/components/schemas/${name}`;
    },
  });
}

export function namedSchemas(): JsonObject {
  return Object.fromEntries(Object.entries(NAMED).map(([name, schema]) => [name, answerSchemaOf(schema, schema)]));
}
