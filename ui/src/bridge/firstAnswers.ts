import type { Overview, Preferences, Setup } from "../generated/api";

export interface FirstAnswers {
  preferences: Preferences;
  setup: Setup;
  overview: Overview;
}

/** What the shell has sent with the page. A page that is loaded again, or from the dev server, has none. */
export function takeFirstAnswers(): FirstAnswers | undefined {
  const element = document.getElementById("first-answers");
  element?.remove();
  return element?.textContent ? (JSON.parse(element.textContent) as FirstAnswers) : undefined;
}
