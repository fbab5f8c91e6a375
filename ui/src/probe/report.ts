/** Where the probe posts its reports, on the previewed page's own origin. */
export const REPORT_PATH = "/__treadle__/report";

/** No string in a report has more UTF-16 code units than this. */
export const LONGEST = 4000;

/** What the probe says of its page, one report to a request and in order. The page can forge any of it. */
export type Report =
  /** A new document, so the errors and the pick of the last one are void. `path` has the query and the fragment. */
  | { type: "loaded"; path: string }
  /** The address has changed within the same document. */
  | { type: "moved"; path: string }
  /** From `console.error`, an uncaught exception or rejection, or a failed request. */
  | { type: "error"; text: string }
  | { type: "picked"; selector: string };

/** What the window posts to the frame. `clear` ends the picking and takes the outline away. */
export interface Order {
  treadle: "pick" | "clear";
}
