/** The words of a list that is written with spaces or line breaks between them. */
export const setOf = (words: string): Set<string> => new Set(words.trim().split(/\s+/));
