import "@testing-library/jest-dom/vitest";
import { cleanup, configure } from "@testing-library/react";
import { afterEach } from "vitest";

// Lazily loaded parts are compiled on first use, which is slow on a busy machine.
configure({ asyncUtilTimeout: 10_000 });
afterEach(cleanup);

/** jsdom has no layout, so nothing ever resizes or comes into view, and no worker answers. */
class Silent {
  observe() {}
  unobserve() {}
  disconnect() {}
  postMessage() {}
}

Object.assign(globalThis, {
  ResizeObserver: Silent,
  IntersectionObserver: Silent,
  Worker: Silent,
  matchMedia: () => Object.assign(new EventTarget(), { matches: false }),
});

Element.prototype.scrollTo = () => {};
Element.prototype.scrollIntoView = () => {};
Object.defineProperties(HTMLElement.prototype, { clientHeight: { get: () => 800 }, offsetHeight: { get: () => 64 } });
