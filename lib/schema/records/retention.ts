import { Table } from "@/lib/base/state";
import type { LegalHoldScope } from "../retention";

type Signed = { motion: string; reason: string; time: string; by: string[] };

type RetentionRecord = Signed & { days: number; pausedUntil?: string };
/** The policy in force, if there is one. */
export const retention = new Table<RetentionRecord>("retention");

export type LegalHoldRecord = Signed & { id: string; scope: LegalHoldScope };
/** Those that stand. */
export const legalHolds = new Table<LegalHoldRecord>("legal-hold");
