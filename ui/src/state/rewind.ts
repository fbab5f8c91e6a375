import { call } from "../bridge/call";
import { toApiError } from "../bridge/errors";
import type { CheckpointId, DraftSlot, ItemId, Place, Rewind, RewindRequest, Rewound, Shown } from "../generated/api";
import { t } from "../messages";
import { spellOut } from "../text/spans";
import { openDialog } from "./dialogs";
import { addToDraft } from "./drafts";
import { focusComposer } from "./focus";
import { reloadImages } from "./images";
import { showTab, uncoverThread } from "./layout";
import { useThread } from "./thread";
import { showError, showToast } from "./toasts";

/** Opens the preview of a rewind to just before a message of the open thread. */
export function rewindToMessage(item: ItemId, text: Shown): void {
  const row = useThread.getState().status?.row;
  if (!row) return;
  const place = { workspace: row.workspace, thread: row.id };
  openDialog({ type: "rewind", place, target: { type: "message", item }, subject: text, conversation: true });
}

/** The last message of a long run may not be loaded. The timeline has it. */
export function rewindToLastMessage(): void {
  const last = useThread.getState().page.items.findLast(({ body }) => body.type === "user");
  if (last?.body.type === "user") rewindToMessage(last.id, last.body.text);
  else showTab("timeline");
}

/** Opens the preview of taking back one checkpoint. Only a rewind's can move the conversation. */
export function previewUndo(place: Place, checkpoint: CheckpointId, subject: Shown, conversation = false): void {
  openDialog({ type: "rewind", place, target: { type: "undo", checkpoint }, subject, conversation });
}

/** Rewinds, gives a message back to the composer, and offers to undo it all. */
export async function rewind(input: Rewind): Promise<Rewound> {
  const { request } = input;
  const rewound = await call("rewind", input);
  if (request.place.thread && rewound.message !== null) {
    const slot: DraftSlot = { type: "thread", thread: request.place.thread };
    addToDraft(slot, spellOut(rewound.message));
    reloadImages(slot);
    uncoverThread();
    focusComposer();
  }
  showToast({
    kind: "note",
    topic: "rewind",
    text:
      request.target.type === "undo"
        ? t.rewind.tookBack(rewound.files)
        : t.rewind.done(rewound.files, request.conversation),
    action: {
      label: t.common.undo,
      run: () => undoNow(request, rewound.checkpoint, t.timeline.kind.rewind, t.rewind.undone),
    },
  });
  return rewound;
}

/** It goes ahead with no preview, unless a file has changed in the same place since. */
export async function undoNow(
  { place, files = true, conversation = false }: Pick<RewindRequest, "place"> & Partial<RewindRequest>,
  checkpoint: CheckpointId,
  subject: Shown,
  doneText: string,
): Promise<void> {
  const request: RewindRequest = { place, target: { type: "undo", checkpoint }, files, conversation };
  try {
    await call("rewind", { request, version: null, keep: [], overwrite: [] });
    showToast({ kind: "note", text: doneText });
  } catch (error) {
    if (toApiError(error).code === "conflict") previewUndo(place, checkpoint, subject, conversation);
    else showError(error);
  }
}
