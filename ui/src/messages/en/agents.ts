import type { CheckStatus, EndReason } from "../../generated/api";
import { count, number } from "./numbers";

export const agents = {
  title: "Agents",
  counts: (working: number, waiting: number, ready: number) =>
    [
      `${number(working)} working`,
      waiting > 0 && `${number(waiting)} ${waiting === 1 ? "needs" : "need"} you`,
      ready > 0 && `${number(ready)} ready`,
    ]
      .filter(Boolean)
      .join(" · "),
  loadFailed: "The agents could not be listed",
  empty: "No agents yet",
  emptyHint: "Give several tasks to agents that work side by side, each in a worktree of its own.",
  emptyAction: "Write the first tasks",

  stopAll: "Stop all",
  stopAllTitle: (agents: number) => `Stop ${count(agents, "agent")}?`,
  stopAllText: "Their runs end in every project. Their work is kept, and each can be continued from its thread.",
  stopAllConfirm: "Stop them",

  inbox: {
    heading: "Needs you",
    empty: "Nothing needs you. Approvals and questions from every agent appear here.",
    from: (title: string) => `Request from ${title}`,
  },

  table: {
    heading: "All agents",
    thread: "Thread",
    doing: "Doing",
    changes: "Changes",
    checks: "Checks",
    conflicts: "Conflicts",
    cost: "Cost",
    action: "Action",
    capped: (agents: number) => `Only the newest ${number(agents)} are listed. The sidebar has them all.`,
  },
  none: "None",
  unknown: "–",
  subagent: "subagent",
  attempt: (title: string, model: string) => `${title} (${model})`,
  plan: (done: number, total: number) => `plan ${number(done)} of ${number(total)}`,
  files: (files: number) => count(files, "file"),
  ended: {
    completed: "Finished",
    stopped: "Stopped",
    interrupted: "Interrupted",
    failed: "Failed",
    overBudget: "Stopped at its budget",
    noProgress: "Stopped making progress",
    checksFailed: "Ended with failing checks",
    blocked: "Blocked before its goal",
  } satisfies Record<EndReason, string>,
  checks: { passed: "Passed", failed: "Failed", stale: "Stale", notRun: "Not run" } satisfies Record<
    CheckStatus,
    string
  >,
  action: { stop: "Stop", merge: "Merge", update: "Update", raiseBudget: "Raise budget", open: "Open" },
  actionOn: (action: string, title: string) => `${action} ${title}`,

  compare: {
    heading: "Attempts",
    attempts: (attempts: number) => count(attempts, "attempt"),
    open: "Compare",
    openOne: (title: string) => `Compare attempts at ${title}`,
    back: "Back to agents",
    attemptBy: (model: string) => `Attempt by ${model}`,
    diffOf: (model: string) => `Changes by ${model}`,
    diffFailed: "Its changes could not be read",
    noWorktree: "Its changes appear once it has a worktree.",
    noChanges: "It has changed no files.",
    image: "An image. Open the thread to see it.",
    gone: "These attempts are no longer listed",
    goneHint: "They were archived, or their project was closed.",
    keep: "Keep this one",
    keepOne: (model: string) => `Keep this one: ${model}`,
    keepTitle: (model: string) => `Keep the attempt by ${model}?`,
    keepText: (others: number) =>
      others === 1
        ? "The other attempt is stopped and archived. Its work is saved, and it can be restored from Archived in the sidebar."
        : `The ${number(others)} other attempts are stopped and archived. Their work is saved, and each can be restored from Archived in the sidebar.`,
    keepConfirm: "Keep and archive the rest",
    keeping: "Archiving the other attempts…",
    kept: (model: string) => `Kept the attempt by ${model}`,
    keptHint: "The others are archived, and can be restored.",
  },

  start: {
    title: "Start agents",
    project: "Project",
    kind: "What to start",
    kinds: { list: "Several tasks", contest: "One task on several models" },
    tasks: "Tasks",
    tasksPlaceholder: "Add CSV export for orders\nFix the login redirect",
    tasksHint: "One task per line. Each gets an agent of its own.",
    task: "Task",
    taskHint: "Each model attempts it. Compare the attempts afterwards, and keep one.",
    model: "Model",
    models: "Models",
    nthModel: (position: number) => `Model ${position}`,
    modelPlaceholder: "provider/model",
    choose: (field: string) => `Choose ${field}`,
    remove: (field: string) => `Remove ${field}`,
    addModel: "Add a model",
    noModels: "No models were found. Type one as provider/model.",
    mode: "Mode",
    fullScope: "It is for each of these agents, and lapses when Treadle quits.",
    worktrees: "Give each agent its own worktree",
    baseHint: "They start from it, and are merged into it.",
    shared: "They all work in the project's checkout, and can overwrite each other's edits.",
    needsWorktrees: "Attempts at one task need worktrees.",
    badModel: "Write each model as provider/model.",
    sameModel: "Name each model once.",
    tooMany: (most: number) => `Up to ${number(most)} agents can start at once.`,
    confirm: (agents: number) => (agents > 0 ? `Start ${count(agents, "agent")}` : "Start"),
    starting: "Starting…",
    started: (agents: number) => `Started ${count(agents, "agent")}`,
    partly: (started: number, failed: number) =>
      `Started ${count(started, "agent")}, but ${number(failed)} could not start.`,
    partlyHint: "What did not start is kept, so that you can try it again.",
    failures: "Not started",
    review: "Show",
  },
};
