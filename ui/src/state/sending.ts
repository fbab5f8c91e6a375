import { create } from "zustand";
import { call } from "../bridge/call";
import { isRemote } from "../bridge/transport";
import type { Delivery, DraftSlot, ProjectId, Shown, StartThread, ThreadId } from "../generated/api";
import { t } from "../messages";
import { intentOf, worksRemotely } from "../text/intent";
import { restoreSpans, spellOut } from "../text/spans";
import { projectModel } from "./access";
import { askAside } from "./asides";
import { useNewThread } from "./choices";
import { openSettings } from "./dialogs";
import { addToDraft, draftText, flushDraft, setDraft, takeFromDraft } from "./drafts";
import { openExtensions } from "./extensions";
import { focusComposer } from "./focus";
import { clearImageError, draftImages, dropImages } from "./images";
import { uncoverThread } from "./layout";
import { isKnownToLackEffort, useSetup } from "./models";
import { chooseMode } from "./modes";
import { currentPlace, openThread } from "./navigation";
import { setPreferences } from "./preferences";
import { rewindToLastMessage } from "./rewind";
import { addFolder, exportThread, forkThread } from "./threadActions";
import { saveCheckpoint } from "./timeline";
import { showError } from "./toasts";
import { chosenWorktree, useNextWorktree } from "./worktrees";

export type MessageSlot = Extract<DraftSlot, { type: "newThread" | "thread" }>;

/** Grows with each message the user sends to an open thread. */
export const useSentCount = create(() => 0);

/** Why the draft cannot be sent as it stands, if it cannot. */
export function whyNotSendable(slot: MessageSlot): string | undefined {
  const intent = intentOf(draftText(slot));
  if (isRemote() && !worksRemotely(intent)) return t.composer.onlyAtTheComputer;
  if (intent.type === "incomplete") return intent.hint;
  if (["mode", "permissions", "extensions", "checkpoint"].includes(intent.type)) return undefined;
  if (intent.type === "message" && intent.kind === "check") return undefined;
  if (intent.type !== "message" || intent.kind === "compact")
    return slot.type === "thread" ? undefined : t.composer.needsThread;
  const { images, attaching } = draftImages(slot);
  if (attaching > 0) return t.images.stillAttaching;
  return intent.text.trim() === "" && images.length === 0 ? t.composer.empty : undefined;
}

/** Does what the draft asks for. The text stays in its box until the engine has it. */
export async function sendDraft(slot: MessageSlot, delivery: Delivery): Promise<void> {
  const typed = draftText(slot);
  const intent = intentOf(restoreSpans(typed));
  void flushDraft(slot);
  if (intent.type !== "message") {
    const thread = slot.type === "thread" ? slot.thread : null;
    if (intent.type === "mode") chooseMode(thread, intent.mode);
    else if (intent.type === "permissions") openSettings("permissions");
    else if (intent.type === "extensions") openExtensions(intent.page);
    else if (intent.type === "checkpoint") await saveCheckpoint(intent.title);
    else if (!thread || intent.type === "incomplete") return;
    else if (intent.type === "aside") askAside(thread, intent.question);
    else if (intent.type === "addFolder") void addFolder(thread);
    else if (intent.type === "rewind") rewindToLastMessage();
    else if (intent.type === "fork") await forkThread(thread, null);
    else void exportThread(thread, intent.format);
    return takeFromDraft(slot, typed);
  }

  // A command takes no images, so they wait for the next message.
  const images = intent.kind === "prompt" ? draftImages(slot).images.map(({ id }) => id) : [];
  const message = { text: intent.text, kind: intent.kind, images };
  const delivered = () => {
    takeFromDraft(slot, typed);
    dropImages(slot, images);
    clearImageError(slot);
  };
  if (slot.type === "thread") {
    await sendTo(slot.thread, message, intent.kind === "check" ? "afterRun" : delivery);
    delivered();
  } else {
    const thread = await startThread(slot.project, { ...message, worktree: await chosenWorktree(slot.project) });
    delivered();
    moveInto(slot.project, thread);
  }
}

/** Runs one check, or else all. */
export function runChecks(thread: ThreadId | null, name: Shown = ""): Promise<void> {
  return runInThread(thread, { text: name, kind: "check", images: [] });
}

/** Starts the project's application as a job. */
export function launchApp(thread: ThreadId | null, command: Shown): Promise<void> {
  return runInThread(thread, { text: command, kind: "launch", images: [] });
}

/** Commands run in a thread, so with none open this starts one, in the checkout. */
async function runInThread(thread: ThreadId | null, message: Message): Promise<void> {
  const project = currentPlace()?.project.id;
  try {
    if (thread) await sendTo(thread, message, "afterRun");
    else if (project) moveInto(project, await startThread(project, message));
  } catch (error) {
    showError(error);
  }
}

/** Sends text to the open thread, after its run. With no thread, it waits in the composer of the new one. */
export async function askAgent(text: Shown): Promise<void> {
  const place = currentPlace();
  if (!place) return;
  if (place.thread) await sendTo(place.thread, { text, kind: "prompt", images: [] }, "afterRun");
  else {
    addToDraft({ type: "newThread", project: place.project.id }, spellOut(text));
    // It is about the checkout's own files.
    setPreferences({ newWorktree: false });
  }
  uncoverThread();
  focusComposer();
}

type Message = Pick<StartThread, "text" | "kind" | "images">;

async function sendTo(thread: ThreadId, message: Message, delivery: Delivery): Promise<void> {
  await call("send_message", { thread, ...message, delivery });
  useSentCount.setState((sent) => sent + 1);
}

async function startThread(project: ProjectId, message: Message & Pick<StartThread, "worktree">): Promise<ThreadId> {
  const { model: chosen, effort, mode } = useNewThread.getState();
  const model = chosen ?? (await projectModel(project)) ?? useSetup.getState().defaultModel ?? "";
  const thread = await call("start_thread", {
    project,
    ...message,
    model,
    effort: isKnownToLackEffort(model) ? null : effort,
    mode,
    // Only `confirmFullMode` makes that the mode of a new thread.
    confirmed: mode === "full",
  });
  // Full mode is confirmed for one thread at a time.
  if (mode === "full") useNewThread.setState({ mode: "ask" });
  if (message.worktree) useNextWorktree.setState({ withChanges: false });
  return thread;
}

/** Opens a thread that has just started, with what was typed since, unless the user has gone elsewhere. */
function moveInto(project: ProjectId, thread: ThreadId): void {
  const place = currentPlace();
  if (place?.project.id !== project || place.thread) return;
  const slot: DraftSlot = { type: "newThread", project };
  addToDraft({ type: "thread", thread }, draftText(slot));
  setDraft(slot, "");
  openThread({ id: thread, project });
}
