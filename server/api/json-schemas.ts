import { z } from "zod";
import { ERROR_STATUS } from "@/lib/base/errors";
import type { JsonObject } from "@/lib/base/json";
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
