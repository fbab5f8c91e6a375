import { create } from "zustand";
import { call } from "../bridge/call";
import type { DraftSlot, ProjectId, QueuedMessage, ThreadId } from "../generated/api";
import { restoreSpans, spellOut } from "../text/spans";
import { useNewThread } from "./choices";
import { addToDraft, draftText, flushDraft, setDraft, takeFromDraft } from "./drafts";
import { focusComposer } from "./focus";
import { useSetup } from "./models";
import { currentPlace, openThread } from "./navigation";
import { attempt } from "./toasts";

export type MessageSlot = Exclude<DraftSlot, { type: "commit" }>;

/** Grows with each message the user sends to an open thread. */
export const useSentCount = create(() => 0);

/** The text stays in its box until the engine has it. */
export async function sendDraft(slot: MessageSlot): Promise<void> {
  const text = draftText(slot);
  void flushDraft(slot);
  if (slot.type === "newThread") return startThread(slot.project, text);
  await call("send_message", { thread: slot.thread, text: restoreSpans(text) });
  takeFromDraft(slot, text);
  useSentCount.setState((sent) => sent + 1);
}

async function startThread(project: ProjectId, text: string): Promise<void> {
  const slot: DraftSlot = { type: "newThread", project };
  const { model: chosen, mode } = useNewThread.getState();
  const model = chosen ?? useSetup.getState().defaultModel ?? "";
  const thread = await call("start_thread", { project, text: restoreSpans(text), model, mode });
  takeFromDraft(slot, text);
  // Full mode is confirmed for one thread at a time.
  if (mode === "full") useNewThread.setState({ mode: "ask" });

  const place = currentPlace();
  if (place?.project.id !== project || place.thread) return;
  addToDraft({ type: "thread", thread }, draftText(slot));
  setDraft(slot, "");
  openThread({ id: thread, project });
}

export async function editQueued(thread: ThreadId, { id, text }: QueuedMessage): Promise<void> {
  if (!(await attempt("unqueue_message", { thread, message: id }))) return;
  addToDraft({ type: "thread", thread }, spellOut(text));
  focusComposer();
}
