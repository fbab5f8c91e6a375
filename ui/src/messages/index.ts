import { common, errors, spans, units } from "./en/common";
import { diff, files, review } from "./en/review";
import { firstStart, models, settings, shortcuts } from "./en/setup";
import { composer, requests, thread, transcript } from "./en/thread";
import { pane, sidebar } from "./en/window";

/** The message catalogue. Every string the window shows, other than the engine's, comes from here. */
export const t = {
  common,
  composer,
  diff,
  errors,
  files,
  firstStart,
  models,
  pane,
  requests,
  review,
  settings,
  shortcuts,
  sidebar,
  spans,
  thread,
  transcript,
  units,
};
