import { createContext, useContext, useEffect, useState } from "react";

/** A click or a key that was meant for what was shown before lands within this time. */
export const ARMING_MS = 300;

/** Where on screen its content is. What has just moved there is as new as what has just appeared. */
export const Spot = createContext("");

/** False while `subject` is new on screen, so that nobody agrees to what they have not seen. */
export function useArmed(subject: string): boolean {
  const shown = `${useContext(Spot)}:${subject}`;
  const [seen, setSeen] = useState<string>();
  useEffect(() => {
    const timer = setTimeout(() => setSeen(shown), ARMING_MS);
    return () => {
      clearTimeout(timer);
      setSeen(undefined);
    };
  }, [shown]);
  return seen === shown;
}
