import { DAY_MS, HOUR_MS, MINUTE_MS } from "./time";

export const MAX_BODY_BYTES = 4 * 1024 * 1024;
/** For a sign-in or an enrolment, which anyone may send. */
export const MAX_PUBLIC_BODY_BYTES = 64 * 1024;
/** For a whole request to arrive. */
export const ARRIVAL_MS = MINUTE_MS;
/** How often a client waits out `rate_limited` before it gives up. */
export const RATE_RETRIES = 2;
export const MAX_JSON_DEPTH = 64;
/** For one expression, or for one effect with all its items. */
export const RULE_STEPS = 250_000;
export const MAX_PACK_CHARS = 1024 * 1024;
/** For all the tests of one pack together. */
export const MAX_TEST_CALLS = 1000;
export const TEST_STEPS = 10 * RULE_STEPS;
/** A larger file is described by its hash and size alone. */
export const MAX_FACT_TEXT_BYTES = 512 * 1024;
export const MAX_WAIT_SECONDS = 300;

export const MAX_JUSTIFICATION_CHARS = 10_000;
export const MAX_SECOND_OPINIONS = 5;

/** How many cases one request of a search tests. */
export const SEARCHED_CASES = 3000;

/** How far back a back-test goes. */
export const BACKTEST_ENTRIES = 100_000;

export const DEFAULT_BULK = 20;
export const DEFAULT_COOLDOWN_DAYS = 14;
export const DEFAULT_HOLD_MS = HOUR_MS;
/** From the last signature until the agent collects its capability. */
export const COLLECT_MS = HOUR_MS;
export const CAPABILITY_MS = 5 * MINUTE_MS;
/** From redemption until the outcome is recorded as unknown. A late receipt is still taken. */
export const RECEIPT_MS = 30 * MINUTE_MS;
export const INVITATION_MS = 7 * DAY_MS;
export const MOTION_MS = 7 * DAY_MS;
/** The same words, signed again so soon, are a retry after a lost answer. */
export const REPEAT_MS = 10 * MINUTE_MS;
/** The longest that a waiver or a permit may last, unless it lists effects for one workspace. */
export const GRANT_MS = 90 * DAY_MS;
/** A run has no end of its own, so a waiver "for this run" has this one. */
export const RUN_WAIVER_MS = 7 * DAY_MS;
/** The `expiresAt` and the `uses` of a waiver that has no such limit. */
export const UNTIL_REVOKED = "9999-12-31T00:00:00.000Z";
export const ANY_NUMBER_OF_USES = 1_000_000_000;
export const SIGN_IN_MS = 5 * MINUTE_MS;
export const SESSION_MS = 12 * HOUR_MS;
export const MAX_NOTE_CHARS = 4000;
export const MAX_RETENTION_DAYS = 36_500;
/** In one motion. */
export const MAX_ERASED_BLOBS = 2000;
/** By one person, on one case. */
export const MAX_NOTES = 50;

/** Of the files that really changed, how many a receipt lists, and how much of each one's diff. */
export const MAX_ACTUAL_FILES = 100;
export const MAX_ACTUAL_DIFF_CHARS = 4000;
/** Of each cause, for one case. */
export const MAX_CHANGE_REPORTS = 20;
/** How long copies stay on the agent's machine. */
export const COPY_MS = 14 * DAY_MS;

/** How many of the dependencies that a run adds to a manifest are noted. */
export const MAX_DECLARED = 20;

/** Of each text, and each list, in the account that comes with a case. */
export const MAX_ACCOUNT_CHARS = 4000;
export const MAX_ACCOUNT_ITEMS = 20;

/** Lower case, so that a pack, an invitation and an identity provider's mapping cannot differ by it. */
export const GROUP_NAME = /^[a-z0-9][a-z0-9._-]{0,79}$/;

/** Of an operation's name, where cases are grouped by it. With its ellipsis it is still a valid name. */
export const MAX_OPERATION_CHARS = 190;
/** How often the same thing must have been approved before a waiver for it is suggested. */
export const HABIT_APPROVALS = 3;
