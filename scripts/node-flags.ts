/**
 * For a Node that soon ends, on a machine whose other cores are busy too. It optimises only code that has run twenty
 * times as long as usual, and collects garbage on one thread.
 */
export const THRIFTY = ["--interrupt-budget=1500000", "--single-threaded-gc"];
