import { amounts, budgets, usage } from "./en/budgets";
import { common, errors, spans, units } from "./en/common";
import { aside, completion, composer, images, queue } from "./en/composer";
import { conflict, git } from "./en/git";
import { ledger, permissions, trust } from "./en/permissions";
import { fallbacks, modelDetails, providerForm, pull } from "./en/providers";
import { receipts } from "./en/receipts";
import { reasons, remember, requests } from "./en/requests";
import { diff, files, review } from "./en/review";
import { protection, sandbox } from "./en/sandbox";
import { firstStart, models, settings, shortcuts } from "./en/setup";
import { output, thread, transcript } from "./en/thread";
import { rewind, storage, timeline, touched } from "./en/timeline";
import { palette, pane, sidebar } from "./en/window";

/** The message catalogue. Every string the window shows, other than the engine's, comes from here. */
export const t = {
  amounts,
  aside,
  budgets,
  common,
  completion,
  composer,
  conflict,
  diff,
  errors,
  fallbacks,
  files,
  firstStart,
  git,
  images,
  ledger,
  modelDetails,
  models,
  output,
  palette,
  pane,
  permissions,
  protection,
  providerForm,
  pull,
  queue,
  reasons,
  receipts,
  remember,
  requests,
  review,
  rewind,
  sandbox,
  settings,
  shortcuts,
  sidebar,
  spans,
  storage,
  thread,
  timeline,
  touched,
  transcript,
  trust,
  units,
  usage,
};
