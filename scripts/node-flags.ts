/** For a Node that makes much garbage. A larger nursery is collected less often. */
export const ROOMY = ["--max-semi-space-size=64"];

/**
 * For a Node that lives for seconds, on a machine whose other cores are busy too. It optimises only code that has run
 * twenty times as long as usual, and collects garbage on one thread.
 */
export const SHORT_LIVED = ["--interrupt-budget=1500000", "--single-threaded-gc"];
