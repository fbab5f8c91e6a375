import { useEffect, useEffectEvent, useState } from "react";

/** Follows `text`, changing at most once every `everyMs`, and always ends on its last value. */
export function useThrottled(text: string, everyMs: number): string {
  const [settled, setSettled] = useState(text);
  const catchUp = useEffectEvent(() => setSettled(text));
  const behind = settled !== text;
  useEffect(() => {
    if (!behind) return undefined;
    const timer = setInterval(() => catchUp(), everyMs);
    return () => clearInterval(timer);
  }, [behind, everyMs]);
  return settled;
}
