import { useEffect, useState } from "react";

const PAUSE_MS = 250;

/** The text as it was when typing last paused. Another `subject` is taken up at once. */
export function useSettled(text: string, subject = ""): string {
  const [settled, setSettled] = useState({ text, subject });
  useEffect(() => {
    const timer = setTimeout(() => setSettled({ text, subject }), PAUSE_MS);
    return () => clearTimeout(timer);
  }, [text, subject]);
  return settled.subject === subject ? settled.text : text;
}
