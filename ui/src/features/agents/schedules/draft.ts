import { create } from "zustand";
import type { Measure, Mode, ProjectId, SaveSchedule, Schedule, ScheduleId, ThreadId } from "../../../generated/api";
import { schedules as words } from "../../../messages/lazy";
import { keepAcrossReload } from "../../../state/reload";
import { exactAmount, parseAmount } from "../../../text/amounts";
import { restoreSpans, spellOut } from "../../../text/spans";
import { tomorrowMorning } from "./times";

/** A schedule as it stands in the form. */
export interface Draft {
  schedule: ScheduleId | null;
  project: ProjectId;
  thread: ThreadId | null;
  text: string;
  kind: keyof typeof words.form.kinds;
  cron: string;
  time: string;
  model: string;
  mode: Mode;
  measure: Measure;
  limit: string;
  worktree: boolean;
}

/** Null while the list is shown. It outlives the dialog, so closing that loses nothing. */
export const useDraft = create<Draft | null>(() => null);
keepAcrossReload("schedule", useDraft);

export function setDraft(draft: Draft | null): void {
  useDraft.setState(draft, true);
}

export function changeDraft(change: Partial<Draft>): void {
  useDraft.setState((draft) => draft && { ...draft, ...change }, true);
}

export function newDraft(project: ProjectId, zone: string): Draft {
  return {
    schedule: null,
    project,
    thread: null,
    text: "",
    kind: "repeating",
    cron: "0 9 * * MON-FRI",
    time: tomorrowMorning(zone),
    model: "",
    mode: "ask",
    measure: "money",
    limit: "",
    worktree: false,
  };
}

export function draftOf(schedule: Schedule, zone: string): Draft {
  const { id, project, thread, text, when, repeats, model, mode, budget, worktree } = schedule;
  return {
    ...newDraft(project, zone),
    ...(repeats ? { kind: "repeating", cron: when } : { kind: "once", time: when }),
    schedule: id,
    thread,
    text: spellOut(text),
    model: spellOut(model ?? ""),
    mode,
    measure: budget.measure,
    limit: exactAmount(budget.measure, budget.limit),
    worktree,
  };
}

export function whenOf({ kind, cron, time }: Draft): string {
  return (kind === "once" ? time : cron).trim();
}

/** What to save, or why there is nothing yet. */
export function inputOf(draft: Draft): SaveSchedule | { problem: string } {
  const { schedule, project, thread, text, model, mode, measure, worktree } = draft;
  const limit = parseAmount(measure, draft.limit);
  if (text.trim() === "") return { problem: words.form.needsMessage };
  if (whenOf(draft) === "") return { problem: words.form.needsTime };
  if ("problem" in limit) return limit;
  if (limit.value === null) return { problem: words.form.needsBudget };
  return {
    schedule,
    project,
    thread,
    text: restoreSpans(text),
    when: whenOf(draft),
    model: restoreSpans(model.trim()) || null,
    mode,
    budget: { measure, limit: limit.value },
    worktree: worktree && thread === null,
  };
}
