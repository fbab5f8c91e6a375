import type { Language } from "./languages";

export interface Token {
  text: string;
  color?: string;
}

export type ToWorker =
  { type: "start"; job: number; language: Language; code: string } | { type: "cancel"; job: number };

/** The next lines of a job. */
export interface FromWorker {
  job: number;
  lines: Token[][];
  done: boolean;
}
