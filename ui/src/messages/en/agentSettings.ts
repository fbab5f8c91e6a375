import { count, number } from "./numbers";

export const agentSettings = {
  failed: "The agents' settings could not be read",
  maxRuns: "Runs at once",
  maxRunsHint: "In all projects and background workers. Further runs wait for their turn.",
  maxRunsRange: (least: number, most: number) => `Enter a whole number from ${number(least)} to ${number(most)}.`,
  notifications: "Desktop notifications",
  notificationsHint: "There are none for the thread that you are looking at.",
  save: (field: string) => `Save ${field}`,

  setup: "Worktree setup command",
  setupHint: (project: string) => `Runs in each new worktree of ${project}, before its agent starts.`,
  setupExample: "None. For example: npm ci",
  setupInFile: "It comes from a settings file, and can be changed only there.",

  profiles: "Subagent profiles",
  profilesHint: "Add one as a Markdown file in .treadle/agents or .claude/agents.",
  builtIn: "Built in",
  unusable: (problem: string) => `Cannot be used: ${problem}`,

  use: "Worktrees on disk",
  useHint: "Archiving a thread saves its work and removes its worktree. Restoring brings both back.",
  useFailed: "The worktrees could not be measured",
  measuring: "Measuring…",
  none: "There are no worktrees.",
  total: (worktrees: number, size: string) => `${count(worktrees, "worktree")} · ${size}`,
  kept: (why: string) => `Archived, but kept on disk: ${why}`,
  archiveOne: (title: string) => `Archive ${title}`,
  restoreOne: (title: string) => `Restore ${title}`,
};
