import type { Delivery, Effort, Mode } from "../../generated/api";
import { count } from "./numbers";

export const composer = {
  label: "Message",
  placeholderNew: "Describe a bug or a change, @ for files",
  placeholderIdle: "Reply, @ for files, / for commands",
  placeholderRunning: "Steer the agent; it reads this at its next step",
  send: "Send",
  stop: "Stop",
  empty: "Type a message first.",
  tooLong: (size: string, limit: string) =>
    `This message is ${size}, and the limit is ${limit}. Put the long part in a file and name the file.`,
  draftNotSaved: (reason: string) => `This draft is not saved. ${reason}`,
  modeMenu: (mode: string) => `Mode: ${mode}`,
  mode: { plan: "Plan", ask: "Ask", acceptEdits: "Accept edits", auto: "Auto", full: "Full" } satisfies Record<
    Mode,
    string
  >,
  modeHint: {
    plan: "Only reads; edits and commands are refused",
    ask: "Asks before edits and commands",
    acceptEdits: "Edits freely, asks before commands",
    auto: "Edits and runs sandboxed commands freely",
    full: "Edits and runs commands freely, unsandboxed",
  } satisfies Record<Mode, string>,
  autoWithoutSandbox: "Edits freely; with no sandbox, commands ask",
  fullLocked: "Turned off by your administrator",
  fullRefused: "Your administrator has turned off Full mode.",
  fullTitle: "Switch to Full mode?",
  fullWarning:
    "The agent will edit files and run commands without asking, outside the sandbox. A command can reach every file and host that you can.",
  fullFacts: [
    "Ports are shared with this machine and with other threads.",
    "Deny rules still hold.",
    "It is for this thread only, and lapses when Treadle quits.",
  ],
  fullConfirm: "Use Full mode",
  modelMenu: (model: string) => `Model: ${model}`,
  currentModel: "Current",
  lookingForModels: "Looking for models…",
  otherModel: "Another model…",
  connectProvider: "Connect a provider…",
  otherModelTitle: "Use another model",
  otherModelField: "Provider and model",
  otherModelHint: "Write it as provider/model, such as ollama/qwen3.",
  useModel: "Use model",
  modelDetails: "Model details…",
  effortMenu: (effort: string) => `Effort: ${effort}`,
  effortHeading: "How hard the model thinks",
  effortDefault: "Default",
  effort: { low: "Low", medium: "Medium", high: "High", max: "Max" } satisfies Record<Effort, string>,
  shellMode: "Shell command",
  shellHint: "Runs in the workspace, not sandboxed. The agent sees the result.",
  run: "Run",
  afterRun: "Queue",
  afterRunLabel: "Queue for after the run",
  needsCommand: "Type a command after the “!”.",
  needsQuestion: "Type your question after /btw.",
  needsThread: "This command works in a thread that has started.",
  recapAlone: "/recap takes nothing after it. Ask a question with /btw.",
  modeNames: (names: string[]) => `Write /mode and one of ${names.join(", ")}.`,
  addDirAlone: "/add-dir takes nothing after it. It opens a dialog to choose the folder.",
  permissionsAlone: "/permissions takes nothing after it. It opens the rules in Settings.",
  exportFormats: "Write /export, /export markdown or /export json.",
};

export const completion = {
  files: "Files",
  commands: "Commands",
  looking: "Looking for files…",
  noFiles: "No file or folder matches.",
  filesHint: "Add #L5-10 after a file to name lines",
  command: {
    compact: { argument: "[what to keep]", hint: "Sum up the history to free context" },
    btw: { argument: "question", hint: "Ask on the side, without the agent seeing it" },
    recap: { argument: "", hint: "Sum up this thread for you" },
    export: { argument: "[json]", hint: "Save this thread as Markdown or JSON" },
    mode: { argument: "name", hint: "Choose what the agent may do without asking" },
    "add-dir": { argument: "", hint: "Let this thread work in another folder too" },
    permissions: { argument: "", hint: "See and change the rules" },
  },
};

export const queue = {
  label: "Queued messages",
  delivery: { steer: "Next step", afterRun: "After run" } satisfies Record<Delivery, string>,
  switchFrom: {
    steer: "Next step: switch to after the run",
    afterRun: "After run: switch to the next step",
  } satisfies Record<Delivery, string>,
  waiting: (messages: number) => `${count(messages, "message is", "messages are")} waiting`,
  sendNow: "Send now",
  edit: "Edit",
  field: "Queued message",
  up: "Move up",
  down: "Move down",
  remove: "Remove from the queue",
  editMoved: "The queued message was not changed. Your edit is in the composer.",
};

export const aside = {
  question: "Side question",
  recap: "Recap",
  answer: "Side answer",
  unseen: "The agent will not see this",
  waiting: "Thinking…",
  none: "The model gave no answer.",
  dismiss: "Dismiss the side answer",
};

export const images = {
  attach: "Attach an image",
  attached: "Attached images",
  attaching: "Attaching…",
  stillAttaching: "An image is still being attached.",
  drop: "Drop images to attach them",
  count: (value: number) => count(value, "image"),
  enlarge: (position: number) => `Enlarge image ${position}`,
  remove: (position: number) => `Remove image ${position}`,
  title: "Image",
  size: (width: number, height: number) => `${width} × ${height}`,
  failed: "This image could not be loaded",
  tooMany: (limit: number) => `A message can have ${limit} images at most.`,
  tooLarge: (name: string, size: string, limit: string) =>
    `${name} is ${size}, and the limit for an image is ${limit}.`,
  notAnImage: (name: string) => `${name} is not an image. Name a file of the project with @ instead.`,
  unreadable: (name: string) => `${name} could not be read.`,
};
