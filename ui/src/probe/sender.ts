import { LONGEST, REPORT_PATH, type Report } from "./report";

const MOST_WAITING = 100;

/** Posts reports in order. `post` is the `fetch` from before the page or the probe wrapped it. */
export function sender(post: typeof fetch): (report: Report) => void {
  const waiting: Report[] = [];
  let busy = false;

  return async (report) => {
    // A page that fails in a loop loses its oldest errors, and never its load or a pick.
    if (waiting.length >= MOST_WAITING) {
      const oldest = waiting.findIndex(({ type }) => type === report.type);
      if (oldest >= 0) waiting.splice(oldest, 1);
    }
    waiting.push(report);
    if (busy) return;
    busy = true;
    for (let next = waiting.shift(); next; next = waiting.shift()) {
      const body = JSON.stringify(next, (_, value: unknown) => (typeof value === "string" ? bounded(value) : value));
      const request = { method: "POST", headers: { "content-type": "application/json" }, body };
      // The whole address, since the page may have a <base>. To log a failure would be to report it again.
      await post(location.origin + REPORT_PATH, request).catch(() => {});
    }
    busy = false;
  };
}

/** Half of a surrogate pair is not text to the engine's JSON parser. */
function bounded(text: string): string {
  return text.slice(0, LONGEST).replace(/\p{Surrogate}/gu, "\ufffd");
}
