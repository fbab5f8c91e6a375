import { describe, describeAll } from "./describe";
import { asInSandbox } from "./ports";

/** Hears what a console would show in red, and leaves the page's behaviour as it is. */
export function watchErrors(onError: (text: string) => void): void {
  // The preview's host name means nothing to the user or the agent.
  const report = (text: string) => onError(asInSandbox(text.replaceAll(`${location.origin}/`, "/")));

  const log = console.error;
  console.error = (...given: unknown[]) => {
    log.apply(console, given);
    if (given.length > 0) report(describeAll(given));
  };
  // A resource's error does not bubble.
  window.addEventListener("error", (event: Event) => report(describeEvent(event)), true);
  window.addEventListener("unhandledrejection", ({ reason }) => report(`Uncaught (in promise) ${describe(reason)}`));
  watchRequests(report);
}

function describeEvent(event: Event): string {
  if (event instanceof ErrorEvent) {
    const { error, message, filename, lineno } = event;
    return error ? `Uncaught ${describe(error)}` : `${message} (${filename}:${lineno})`;
  }
  const { target } = event;
  if (!(target instanceof Element)) return "An error with no description";
  return `Failed to load <${target.localName}> ${target.getAttribute("src") ?? target.getAttribute("href") ?? ""}`;
}

function watchRequests(report: (text: string) => void): void {
  function answered(status: number, url: string) {
    if (status >= 400) report(`Request failed with status ${status}: ${url}`);
  }

  const fetchFirst = window.fetch.bind(window);
  window.fetch = async (input, options) => {
    try {
      const response = await fetchFirst(input, options);
      answered(response.status, response.url);
      return response;
    } catch (thrown) {
      // An abort is the page's own doing.
      if (thrown instanceof TypeError) report(`Request failed: ${input instanceof Request ? input.url : input}`);
      throw thrown;
    }
  };

  function onLoad(this: XMLHttpRequest) {
    answered(this.status, this.responseURL);
  }
  const send = XMLHttpRequest.prototype.send;
  XMLHttpRequest.prototype.send = function (body) {
    this.addEventListener("load", onLoad);
    send.call(this, body);
  };
}
