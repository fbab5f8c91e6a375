import type { NoteScope } from "../../generated/api";
import { number } from "./numbers";

export const notes = {
  intro:
    "Notes that the agent is told in every thread they belong to. One that it proposes does nothing until you keep it.",
  failed: "The notes could not be loaded",
  show: "Memory…",
  field: "New note",
  placeholder: "Something the agent should always know",
  add: "Add note",
  scopeField: "Who the note is for",
  scope: { thread: "This thread", project: "This project", user: "All projects" } satisfies Record<NoteScope, string>,
  none: "No notes",
  budget: "Tokens of notes in the prompt",
  tokens: (used: number, budget: number) => `${number(used)} of ${number(budget)} tokens`,
  tooLong: (length: number, most: number) =>
    `This is ${number(length)} characters, and a note can have ${number(most)}.`,
  proposed: "Proposed",
  inPrompt: "In the prompt",
  leftOut: "Over the budget",
  leftOutHint: "It is left out of the prompt until there is room",
  editField: "Text of the note",
  edit: "Edit",
  remove: "Delete",
  keep: "Keep",
  on: (action: string, text: string) => `${action} note: ${text}`,
  card: {
    thread: "Proposed a note for this thread",
    project: "Proposed a note for this project",
    user: "Proposed a note for all projects",
  } satisfies Record<NoteScope, string>,
  kept: "kept",
};
