import { count, number } from "./numbers";

export const common = {
  cancel: "Cancel",
  close: "Close",
  copy: "Copy",
  copied: "Copied",
  copyFailed: "Could not copy",
  choice: (label: string, value: string) => `${label}: ${value}`,
  dismiss: "Dismiss",
  list: (items: string[]) => items.join(", "),
  loading: "Loading…",
  openSettings: "Open Settings",
  save: "Save",
  saved: "Saved.",
  sentences: (sentences: (string | false)[]) => sentences.filter(Boolean).join(" "),
  tryAgain: "Try again",
  undo: "Undo",
  withKeys: (label: string, keys: string) => `${label} (${keys})`,
};

export const errors = {
  internal: "Something went wrong inside Treadle.",
  internalHint: "Try again. If it keeps happening, restart Treadle.",
  crashed: "This view stopped working",
  crashedHint: "Your threads and drafts are saved, and running threads carry on.",
  reload: "Reload the window",
  itemCrashed: "This item could not be drawn.",
  start: "Treadle could not start",
};

export const spans = {
  workspace: "The folder this thread works in",
  checkout: "The project's own checkout, outside this thread's worktree",
  home: "Your home folder",
  data: "Treadle's data folder",
  secret: "A hidden secret",
  invisible: "An invisible character",
};

export const units = {
  milliseconds: (value: number) => `${value} ms`,
  seconds: (value: number | string) => `${value} s`,
  minutes: (value: number | string) => `${value} min`,
  hours: (value: number) => `${value} h`,
  days: (value: number) => count(value, "day"),
  justNow: "just now",
  ago: (time: string) => `${time} ago`,
  lines: (value: number) => count(value, "line"),
  kilobytes: (value: number) => `${value} KB`,
  megabytes: (value: string) => `${value} MB`,
  gigabytes: (value: string) => `${value} GB`,
  dollars: (value: string) => `$${value}`,
  number,
  shortNumber: (value: number) => value.toLocaleString("en", { notation: "compact", maximumSignificantDigits: 3 }),
  percent: (value: number) => `${value}%`,
  underOneCent: "<$0.01",
};
