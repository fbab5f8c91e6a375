import { agentSettings } from "./en/agentSettings";
import { agents } from "./en/agents";
import { amounts, budgets, usage } from "./en/budgets";
import { common, errors, spans, units } from "./en/common";
import { aside, completion, composer, images, queue } from "./en/composer";
import { conflict, git } from "./en/git";
import { merging } from "./en/merging";
import { ledger, permissions, trust } from "./en/permissions";
import { fallbacks, modelDetails, providerForm, pull } from "./en/providers";
import { receipts } from "./en/receipts";
import { reasons, remember, requests } from "./en/requests";
import { diff, files, review } from "./en/review";
import { protection, sandbox } from "./en/sandbox";
import { firstStart, models, settings, shortcuts } from "./en/setup";
import { messages, subagents } from "./en/subagents";
import { output, thread, transcript } from "./en/thread";
import { rewind, storage, timeline, touched } from "./en/timeline";
import { palette, pane, sidebar } from "./en/window";
import { worktrees } from "./en/worktrees";

/** The message catalogue. Every string the window shows, other than the engine's, comes from here. */
export const t = {
  agents,
  agentSettings,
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
  merging,
  messages,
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
  subagents,
  thread,
  timeline,
  touched,
  transcript,
  trust,
  units,
  usage,
  worktrees,
};
