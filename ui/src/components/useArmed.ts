import { useEffect, useState } from "react";

/** A click or a key that was meant for what was shown before lands within this time. */
const ARMING_MS = 300;

/** False while `subject` is new on screen, so that nobody agrees to what they have not seen. */
export function useArmed(subject: string): boolean {
  const [seen, setSeen] = useState<string>();
  useEffect(() => {
    const timer = setTimeout(() => setSeen(subject), ARMING_MS);
    return () => clearTimeout(timer);
  }, [subject]);
  return seen === subject;
}
