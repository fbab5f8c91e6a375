import { agentSettings } from "./en/agentSettings";
import { agents } from "./en/agents";
import { amounts, budgets, usage } from "./en/budgets";
import { common, errors, spans, units } from "./en/common";
import { aside, completion, composer, images, queue } from "./en/composer";
import { drawer, terminals } from "./en/drawer";
import { browser, evidence } from "./en/evidence";
import { extensions, importing, otherAgents, plugins } from "./en/extensions";
import { findings } from "./en/findings";
import { conflict, git } from "./en/git";
import { goals } from "./en/goals";
import { jobs } from "./en/jobs";
import { merging } from "./en/merging";
import { notes } from "./en/notes";
import { ledger, permissions, trust } from "./en/permissions";
import { plans } from "./en/plans";
import { preview } from "./en/preview";
import { fallbacks, modelDetails, providerForm, pull } from "./en/providers";
import { receipts } from "./en/receipts";
import { reasons, remember, requests } from "./en/requests";
import { diff, files, review } from "./en/review";
import { protection, sandbox } from "./en/sandbox";
import { firstStart, models, settings, shortcuts } from "./en/setup";
import { messages, subagents } from "./en/subagents";
import { team } from "./en/team";
import { output, thread, transcript } from "./en/thread";
import { rewind, storage, timeline, touched } from "./en/timeline";
import { palette, pane, sidebar } from "./en/window";
import { worktrees } from "./en/worktrees";
import { translation } from "./translation";

const english = {
  agents,
  agentSettings,
  amounts,
  aside,
  browser,
  budgets,
  common,
  completion,
  composer,
  conflict,
  diff,
  drawer,
  errors,
  evidence,
  extensions,
  fallbacks,
  files,
  findings,
  firstStart,
  git,
  goals,
  images,
  importing,
  jobs,
  ledger,
  merging,
  messages,
  modelDetails,
  models,
  notes,
  otherAgents,
  output,
  palette,
  pane,
  permissions,
  plans,
  plugins,
  preview,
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
  team,
  terminals,
  thread,
  timeline,
  touched,
  transcript,
  trust,
  units,
  usage,
  worktrees,
};

/** The message catalogue. Every string the window shows, other than the engine's, comes from here. */
export const t: typeof english = translation ?? english;
