import { z } from "zod";
import { MAX_PACK_CHARS } from "@/lib/base/limits";
import { hashSchema, nameSchema } from "@/lib/base/schemas";
import { amendmentView } from "../views/amendment";
import { changedCaseSchema } from "@/lib/schema/decision";
import {
  endStatementSchema,
  enrolStatementSchema,
  motionStatementSchema,
  signatureSchema,
  signInStatementSchema,
} from "@/lib/schema/statement";
import { constitutionView } from "../views/constitution";
import { endedMotionView, motionView } from "../views/governance";
import { agentView, invitationView, personView, sessionView } from "../views/people";
import { done, type Route } from "./route";

/** A browser asks for a cookie; anyone else gets a bearer token. */
const signingIn = { signature: signatureSchema, cookie: z.boolean().optional() };

const draft = z.union([
  z.strictObject({ source: z.string().max(MAX_PACK_CHARS), file: z.string().max(4096).optional() }),
  z.strictObject({ remove: nameSchema }),
]);

export const governanceRoutes = {
  getInvitation: {
    method: "GET",
    path: "/api/v1/invitations/:id",
    summary: "What a setup or invitation code is good for, by its public half",
    access: "public",
    answer: invitationView,
  },
  enrol: {
    method: "POST",
    path: "/api/v1/enrolments",
    summary: "Enrol a key with a setup or invitation code, and sign in",
    access: "public",
    body: z.strictObject({ statement: enrolStatementSchema, ...signingIn }),
    answer: sessionView,
  },
  signIn: {
    method: "POST",
    path: "/api/v1/session",
    summary: "Sign in with an enrolled key",
    access: "public",
    body: z.strictObject({ statement: signInStatementSchema, ...signingIn }),
    answer: sessionView,
  },
  getSession: {
    method: "GET",
    path: "/api/v1/session",
    summary: "Who is signed in",
    access: "read",
    sight: "common",
    answer: sessionView,
  },
  signOut: {
    method: "DELETE",
    path: "/api/v1/session",
    summary: "Sign out",
    access: "read",
    sight: "common",
    answer: done,
  },
  listPeople: {
    method: "GET",
    path: "/api/v1/people",
    summary: "People, their keys, open invitations and the governance quorum",
    access: "read",
    sight: "filtered",
    answer: z.object({
      people: z.array(personView),
      invitations: z.array(invitationView.extend({ id: z.string() })),
      quorum: z.int(),
      /** The fingerprint that `countersign verify --owner` takes. */
      firstOwner: hashSchema.nullable(),
    }),
  },
  withdrawInvitation: {
    method: "DELETE",
    path: "/api/v1/invitations/:id",
    summary: "Withdraw an unused invitation",
    access: "govern",
    sight: "whole",
    answer: done,
  },
  listMotions: {
    method: "GET",
    path: "/api/v1/motions",
    summary: "Motions that wait for the governance quorum, and recent ones that can no longer be carried",
    access: "read",
    sight: "filtered",
    answer: z.object({
      /** `mayEnd` is how the reader could end it. */
      motions: z.array(motionView.extend({ mayEnd: endStatementSchema.shape.type.nullable() })),
      ended: z.array(endedMotionView),
    }),
  },
  signMotion: {
    method: "POST",
    path: "/api/v1/motions",
    summary: "Make a motion, or sign the same act where it waits. Who may sign depends on the motion.",
    access: "read",
    sight: "filtered",
    body: z.strictObject({ statement: motionStatementSchema, signature: signatureSchema }),
    answer: motionView,
  },
  endMotion: {
    method: "POST",
    path: "/api/v1/motions/endings",
    summary: "Withdraw or decline a waiting motion",
    access: "read",
    sight: "filtered",
    body: z.strictObject({ statement: endStatementSchema, signature: signatureSchema }),
    answer: endedMotionView,
  },
  listAgents: {
    method: "GET",
    path: "/api/v1/agents",
    summary: "Agent keys, newest first",
    access: "read",
    sight: "filtered",
    answer: z.object({ agents: z.array(agentView) }),
  },
  revokeAgent: {
    method: "DELETE",
    path: "/api/v1/agents/:id",
    summary: "Revoke an agent key, with its open holds and unspent capabilities",
    access: "halt",
    sight: "filtered",
    answer: done,
  },
  getConstitution: {
    method: "GET",
    path: "/api/v1/constitution",
    summary: "The packs and roles in force",
    access: "read",
    sight: "common",
    answer: constitutionView,
  },
  listNewerPacks: {
    method: "GET",
    path: "/api/v1/constitution/newer",
    summary: "The amendments that would replace an earlier release's unedited packs with this one's",
    access: "read",
    sight: "common",
    answer: z.object({
      packs: z.array(z.object({ pack: z.string(), base: hashSchema.nullable(), source: z.string() })),
    }),
  },
  previewAmendment: {
    method: "POST",
    path: "/api/v1/constitution/preview",
    summary: "Check a pack, or the removal of one, and say what it would change",
    access: "read",
    sight: "common",
    body: draft,
    answer: amendmentView,
  },
  backtest: {
    method: "POST",
    path: "/api/v1/constitution/backtest",
    summary: "Run a draft over the stored history, and list the cases that it would judge otherwise",
    access: "read",
    sight: "whole",
    body: draft,
    answer: z.object({
      judged: z.int(),
      changed: z.int(),
      /** The latest 500, newest first. */
      cases: z.array(changedCaseSchema),
      /** Set when the ledger is too long to go back to its start. Runs opened earlier are left out. */
      since: z.string().nullable(),
    }),
  },
} as const satisfies Record<string, Route>;
