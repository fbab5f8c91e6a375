import { useEffect, useState } from "react";
import { nextPaint } from "../bridge/nextPaint";

/** False until the component's first frame has been painted, for what that frame need not wait for. */
export function useIsOnScreen(): boolean {
  const [painted, setPainted] = useState(false);
  useEffect(() => {
    let isMounted = true;
    void nextPaint().then(() => isMounted && setPainted(true));
    return () => {
      isMounted = false;
    };
  }, []);
  return painted;
}
