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
