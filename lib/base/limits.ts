import { DAY_MS, HOUR_MS, MINUTE_MS } from "./time";

// A comment that starts with a tag is the limit's row in docs/settings.md.

/** @size A request's body, or else a 413 */
export const MAX_BODY_BYTES = 4 * 1024 * 1024;
/** @size A sign-in or an enrolment, which anyone may send */
export const MAX_PUBLIC_BODY_BYTES = 64 * 1024;
/** @time For a request to arrive under `countersign serve`, or else a 408 */
export const ARRIVAL_MS = MINUTE_MS;
/** How often a client waits out `rate_limited` before it gives up. */
export const RATE_RETRIES = 2;
/** @size Levels of nesting in a body, or else a 422 */
export const MAX_JSON_DEPTH = 64;
/** @size Steps of one expression, or of one effect with all its items. Past that a rule never allows. */
export const RULE_STEPS = 250_000;
/** @size A pack */
export const MAX_PACK_CHARS = 1024 * 1024;
/** For all the tests of one pack together. */
export const MAX_TEST_CALLS = 1000;
export const TEST_STEPS = 10 * RULE_STEPS;
/** A larger file is described by its hash and size alone. */
export const MAX_FACT_TEXT_BYTES = 512 * 1024;
/** @time One `wait` on a case */
export const MAX_WAIT_SECONDS = 300;

/** @size Targets of one action */
export const MAX_TARGETS = 500;
/** @size Paths of one action */
export const MAX_PATHS = 1000;
/** @size A proposal's `justification` */
export const MAX_JUSTIFICATION_CHARS = 10_000;
export const MAX_SECOND_OPINIONS = 5;

/** How many cases one request of a search tests. */
export const SEARCHED_CASES = 3000;

/** How far back a back-test goes. */
export const BACKTEST_ENTRIES = 100_000;

export const DEFAULT_BULK = 20;
export const DEFAULT_COOLDOWN_DAYS = 14;
/** @time A hold, unless its pack sets `holdMinutes` */
export const DEFAULT_HOLD_MS = HOUR_MS;
/** @time From the last signature until the agent collects its capability */
export const COLLECT_MS = HOUR_MS;
/** @time A capability, once collected */
export const CAPABILITY_MS = 5 * MINUTE_MS;
/** @time From redemption until the outcome is `unknown`. A later receipt still counts. */
export const RECEIPT_MS = 30 * MINUTE_MS;
/** @time An invitation */
export const INVITATION_MS = 7 * DAY_MS;
/** @time A motion that awaits the quorum */
export const MOTION_MS = 7 * DAY_MS;
/** The same words, signed again so soon, are a retry after a lost answer. */
export const REPEAT_MS = 10 * MINUTE_MS;
/** @time A permit, or a waiver that is not for a project */
export const GRANT_MS = 90 * DAY_MS;
/** A run has no end of its own, so a waiver "for this run" has this one. */
export const RUN_WAIVER_MS = 7 * DAY_MS;
/** The `expiresAt` and the `uses` of a waiver that has no such limit. */
export const UNTIL_REVOKED = "9999-12-31T00:00:00.000Z";
export const ANY_NUMBER_OF_USES = 1_000_000_000;
export const SIGN_IN_MS = 5 * MINUTE_MS;
/** @time A session */
export const SESSION_MS = 12 * HOUR_MS;
export const MAX_NOTE_CHARS = 4000;
export const MAX_RETENTION_DAYS = 36_500;
/** @time The pause of a retention policy after a restore */
export const RESTORE_PAUSE_MS = 7 * DAY_MS;
/** @size Blobs in one erasure */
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

// The store has one queue. These bound how much of one caller's work can stand in it ahead of anyone else's.
/** @queue Bodies of the requests under way, together */
export const BUFFERED_BYTES = 32 * MAX_BODY_BYTES;
/** @queue A body that counts as small */
export const SMALL_BYTES = 8 * 1024;
/** @queue Small requests decided at once */
export const SMALL_AT_ONCE = 128;
/** @queue Larger bodies decided at once, together */
export const LARGE_AT_ONCE_BYTES = 1024 * 1024;
/** @queue A body past this size goes alone, since scanning it holds up the node */
export const HUGE_BYTES = 128 * 1024;
/** @queue The next such body then waits as long as that one took, up to */
export const MAX_REST_MS = 5000;
