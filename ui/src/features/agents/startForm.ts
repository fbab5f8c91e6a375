import { create } from "zustand";
import { call } from "../../bridge/call";
import { toApiError } from "../../bridge/errors";
import {
  type ApiError,
  type FailedStart,
  LIMITS,
  type Mode,
  type ProjectId,
  type Shown,
  type StartAgents,
} from "../../generated/api";
import { t } from "../../messages";
import { openAgents } from "../../state/agentsView";
import { closeDialog, openDialog, useDialog } from "../../state/dialogs";
import { isModelName } from "../../state/models";
import { keepAcrossReload } from "../../state/reload";
import { showToast } from "../../state/toasts";
import type { WorktreeWish } from "../../state/worktrees";
import { restoreSpans, spellOut } from "../../text/spans";

type Outcome =
  | { type: "starting" }
  | { type: "failed"; error: ApiError }
  | { type: "partly"; started: number; failures: (FailedStart & { text: Shown })[] };

/** Null follows what is open, or the usual choice. */
export interface StartForm extends WorktreeWish {
  project: ProjectId | null;
  kind: keyof typeof t.agents.start.kinds;
  text: string;
  /** A list of tasks uses only the first. */
  models: string[] | null;
  mode: Mode | null;
  worktrees: boolean;
  outcome: Outcome | null;
}

/** It outlives the dialog, so closing that loses nothing. */
export const useStartForm = create<StartForm>(() => ({
  project: null,
  kind: "list",
  text: "",
  models: null,
  mode: null,
  worktrees: true,
  base: null,
  withChanges: false,
  outcome: null,
}));
keepAcrossReload("startAgents", useStartForm, (form) => ({ ...form, outcome: null }));

export function changeForm(change: Partial<StartForm>): void {
  useStartForm.setState(change);
}

export function tasksOf({ kind, text }: StartForm): string[] {
  return (kind === "list" ? text.split("\n") : [text]).map((task) => restoreSpans(task.trim())).filter(Boolean);
}

/** Why it cannot be started as it stands, if it cannot. */
export function problemWith({ tasks, models, worktree }: StartAgents): string | undefined {
  const words = t.agents.start;
  if (models.length === 0 || !models.every(isModelName)) return words.badModel;
  if (new Set(models).size < models.length) return words.sameModel;
  if (tasks.length * models.length > LIMITS.agents) return words.tooMany(LIMITS.agents);
  return models.length > 1 && !worktree ? words.needsWorktrees : undefined;
}

/** Whatever does not start stays in the form. */
export async function startAgents(input: StartAgents): Promise<void> {
  const words = t.agents.start;
  changeForm({ outcome: { type: "starting" } });
  try {
    const { threads, failures } = await call("start_agents", input);
    if (failures.length > 0) return keepFailures(input, threads.length, failures);
    // Full mode is confirmed for one start at a time.
    changeForm({
      project: null,
      text: "",
      mode: input.mode === "full" ? null : input.mode,
      withChanges: false,
      outcome: null,
    });
    showToast({ kind: "note", text: words.started(threads.length) });
    if (!isOpen()) return;
    closeDialog();
    openAgents();
  } catch (thrown) {
    const error = toApiError(thrown);
    changeForm({ outcome: { type: "failed", error } });
    tellIfClosed(error.message);
  }
}

function keepFailures({ project, tasks, models }: StartAgents, started: number, failures: FailedStart[]): void {
  changeForm({
    project,
    text: spellOut(tasks.filter((_, index) => failures.some(({ task }) => task === index)).join("\n")),
    outcome: {
      type: "partly",
      started,
      failures: failures.map((failure) => ({ ...failure, text: tasks[failure.task] ?? "" })),
    },
  });
  if (models.length > 1) changeForm({ models: failures.map(({ model }) => spellOut(model)) });
  tellIfClosed(t.agents.start.partly(started, failures.length));
}

function isOpen(): boolean {
  return useDialog.getState().open?.type === "startAgents";
}

function tellIfClosed(text: Shown): void {
  const action = { label: t.agents.start.review, run: () => openDialog({ type: "startAgents" }) };
  if (!isOpen()) showToast({ kind: "error", text, action });
}
