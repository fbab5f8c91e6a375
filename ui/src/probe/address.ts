import type { Report } from "./report";

const pathNow = () => location.pathname + location.search + location.hash;

/** Reports the load at once, so that it comes before the page's first error. */
export function watchAddress(send: (report: Report) => void): void {
  let path = "";

  function loaded() {
    path = pathNow();
    send({ type: "loaded", path });
  }

  function moved() {
    if (path === pathNow()) return;
    path = pathNow();
    send({ type: "moved", path });
  }

  for (const name of ["pushState", "replaceState"] as const) {
    const original = History.prototype[name];
    History.prototype[name] = function (...given) {
      original.apply(this, given);
      moved();
    };
  }
  window.addEventListener("popstate", moved);
  window.addEventListener("hashchange", moved);
  window.addEventListener("pageshow", ({ persisted }) => persisted && loaded());
  loaded();
}
