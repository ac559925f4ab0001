import { z } from "zod";
import { hashSchema, jsonSchema, timeSchema } from "@/lib/base/schemas";
import { amendmentView } from "../views/amendment";
import { diffSchema } from "@/lib/schema/change";
import { tracedTargetSchema } from "@/lib/schema/origin";
import { caseSummaryView } from "../views/cases";
import { briefFileView } from "../views/changes";
import { haltView } from "../views/governance";
import { personRef } from "../views/people";
import { page, type Route } from "./route";

const placed = { seq: z.int(), time: timeSchema };

const stepView = z.discriminatedUnion("kind", [
  z.object({
    ...placed,
    kind: z.enum(["instruction", "observation", "result", "failure"]),
    /** A result with fields that its pack lists as facts is in both Tier 5 and Tier 6. */
    tiers: z.array(z.literal([2, 5, 6])),
    source: z.string(),
    /** The beginning of the text, and the length of the whole. */
    text: z.string(),
    length: z.int(),
  }),
  z.object({
    ...placed,
    kind: z.literal("case"),
    case: caseSummaryView,
    targets: z.array(tracedTargetSchema),
    /** Where files were watched: the first that changed, and the first predicted paths that did not, of `unmetCount`. */
    changed: z.object({ files: z.array(briefFileView), unmet: z.array(z.string()), unmetCount: z.int() }).optional(),
  }),
  z.object({ ...placed, kind: z.literal("halt"), halt: haltView }),
]);
export type StepView = z.infer<typeof stepView>;

/** Null where there was, or is, no such thing. */
const versions = { before: z.string().nullable(), after: z.string().nullable() };

const enactmentView = z.object({
  ...placed,
  pack: z.string(),
  /** The constitution that it brought into force. */
  constitution: hashSchema,
  /** Empty for a pack that shipped. */
  by: z.array(personRef),
  act: z.enum(["shipped", "added", "amended", "removed"]),
  /** Null when a pack of that time can no longer be read. */
  changes: amendmentView.shape.changes.nullable(),
  /** The roles that it changed, each as YAML. */
  manifests: z.array(z.object({ role: z.string(), ...versions })),
});
export type EnactmentView = z.infer<typeof enactmentView>;

/** What one entry did to the world: a call's effects, what was learned from its result, or what was given back. */
const momentView = z.object({
  seq: z.int(),
  diff: diffSchema,
  /** The lists that it changes, as its case found them. */
  lists: z.array(z.object({ name: z.string(), items: z.array(jsonSchema) })).optional(),
  /** The case whose effects these are. Other steps may come between it and this entry. */
  case: z.string().optional(),
});
export type Moment = z.infer<typeof momentView>;

const counted = z.object({ name: z.string(), count: z.int() });

export const historyRoutes = {
  listSteps: {
    method: "GET",
    path: "/api/v1/runs/:id/steps",
    summary: "What a run was told, read and proposed, oldest first. The limit counts entries, not all of them steps.",
    access: "read",
    sight: "run",
    query: z.object(page),
    answer: z.object({
      steps: z.array(stepView),
      next: z.string().nullable(),
      /** Until when copies of some file that the run changed may be kept. Null if it changed none. */
      keptUntil: timeSchema.nullable(),
    }),
  },
  listChanges: {
    method: "GET",
    path: "/api/v1/runs/:id/changes",
    summary: "What a run did to the world, oldest first. The limit counts entries, not all of them changes.",
    access: "read",
    sight: "run",
    query: z.object(page),
    answer: z.object({ moments: z.array(momentView), next: z.string().nullable() }),
  },
  getStepText: {
    method: "GET",
    path: "/api/v1/steps/:id/text",
    summary: "The whole text of an instruction or a read, by its sequence number. Passages' offsets count in it.",
    access: "read",
    sight: "filtered",
    answer: z.object({ text: z.string() }),
  },
  getHalt: {
    method: "GET",
    path: "/api/v1/halts/:id",
    summary: "A halt",
    access: "read",
    sight: "halt",
    answer: haltView,
  },
  listHaltsOfCase: {
    method: "GET",
    path: "/api/v1/cases/:id/halts",
    summary: "The halts that a case brought about, or that stood over it when it was stopped",
    access: "read",
    sight: "case",
    answer: z.object({ halts: z.array(haltView) }),
  },
  listAmendments: {
    method: "GET",
    path: "/api/v1/amendments",
    summary: "Every change of the constitution, or of its roles, newest first",
    access: "read",
    sight: "common",
    query: z.object({ ...page, of: z.literal("roles").optional() }),
    answer: z.object({ amendments: z.array(enactmentView), next: z.string().nullable() }),
  },
  getAmendmentSources: {
    method: "GET",
    path: "/api/v1/amendments/:id/sources",
    summary: "A pack's source before and after an amendment, by its sequence number",
    access: "read",
    sight: "common",
    answer: z.object(versions),
  },
  getUsage: {
    method: "GET",
    path: "/api/v1/usage",
    summary: "In how many cases each rule has fired, and how often each role has run each tool",
    access: "read",
    sight: "whole",
    answer: z.object({
      rules: z.array(counted.extend({ pack: z.string().nullable().describe("Null for a rule of the core") })),
      roles: z.array(z.object({ name: z.string(), tools: z.array(counted) })),
    }),
  },
  listObservedRoles: {
    method: "GET",
    path: "/api/v1/observed-roles",
    summary: "The roles whose verdicts are recorded and not enforced",
    access: "read",
    sight: "common",
    answer: z.object({ roles: z.array(z.string()) }),
  },
} as const satisfies Record<string, Route>;
