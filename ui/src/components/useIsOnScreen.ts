import { useEffect, useState } from "react";

/** False until the component's first frame has been painted, for what that frame need not wait for. */
export function useIsOnScreen(): boolean {
  const [painted, setPainted] = useState(false);
  useEffect(() => {
    const frame = requestAnimationFrame(() => setTimeout(() => setPainted(true)));
    return () => cancelAnimationFrame(frame);
  }, []);
  return painted;
}
