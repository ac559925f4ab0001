export const THEME_KEY = "theme";

/** Runs before the first paint, so that a chosen theme does not flash. */
export const RESTORE_THEME = `try{document.documentElement.dataset.theme=localStorage.getItem("${THEME_KEY}")||"system"}catch{}`;
