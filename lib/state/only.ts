/** The key of a table's only record. */
export const ONLY = "";
