import { createContext, useContext } from "react";
import { openThreadWatch } from "../../state/thread";

/** Whose transcript is drawn. */
export const Watched = createContext(openThreadWatch);

/** Only the thread in the window can be resumed, rewound or forked. */
export function useReadOnly(): boolean {
  return useContext(Watched) !== openThreadWatch;
}
