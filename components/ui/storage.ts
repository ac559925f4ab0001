// A browser throws on any use of its storage where that is switched off. The Lab and Verify must work there too.

export function stored(key: string): string | null {
  try {
    return localStorage.getItem(key);
  } catch {
    return null;
  }
}

/** Only for what may be lost. */
export function storeIfAble(key: string, value: string): void {
  try {
    localStorage.setItem(key, value);
  } catch {
    // It reads as never stored.
  }
}

export const DRAFTS = "pack-drafts";
/** The fragment that the Lab last wrote in this browser. Its own draft is at least as new. */
export const OWN_LINK = "lab-link";

/** At sign-out. A draft may hold a pack in force, or a test made of a case, and the next person may see neither. */
export function forgetDrafts(): void {
  for (const key of [DRAFTS, OWN_LINK]) storeIfAble(key, "");
}
