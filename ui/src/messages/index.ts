import { amounts, budgets, usage } from "./en/budgets";
import { common, errors, spans, units } from "./en/common";
import { aside, completion, composer, images, queue } from "./en/composer";
import { fallbacks, modelDetails, providerForm, pull } from "./en/providers";
import { diff, files, review } from "./en/review";
import { firstStart, models, settings, shortcuts } from "./en/setup";
import { output, requests, thread, transcript } from "./en/thread";
import { palette, pane, sidebar } from "./en/window";

/** The message catalogue. Every string the window shows, other than the engine's, comes from here. */
export const t = {
  amounts,
  aside,
  budgets,
  common,
  completion,
  composer,
  diff,
  errors,
  fallbacks,
  files,
  firstStart,
  images,
  modelDetails,
  models,
  output,
  palette,
  pane,
  providerForm,
  pull,
  queue,
  requests,
  review,
  settings,
  shortcuts,
  sidebar,
  spans,
  thread,
  transcript,
  units,
  usage,
};
