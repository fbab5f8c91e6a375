import { create } from "zustand";
import { subscribe } from "../bridge/subscribe";
import type { ApiError, DraftSlot, Place, Quote, Terminal } from "../generated/api";
import { spellOut } from "../text/spans";
import { addToDraft } from "./drafts";
import { focusComposer } from "./focus";
import { useOverview } from "./overview";

export const useTerminals = create<{ all: Terminal[]; error: ApiError | null }>(() => ({ all: [], error: null }));

let end = () => {};

/** Follows the terminals until the returned function is called. Calling it again starts afresh. */
export function watchTerminals(): () => void {
  // The first update's quote is from before this window was loaded.
  let inserted: number | null | undefined;
  end();
  end = subscribe(
    "watch_terminals",
    null,
    ({ terminals, quote }) => {
      useTerminals.setState({ all: terminals, error: null });
      if (quote && inserted !== undefined && quote.serial !== inserted) insert(quote);
      inserted = quote?.serial ?? inserted ?? null;
    },
    (error) => useTerminals.setState({ error }),
  );
  return () => end();
}

export function terminalsIn(all: Terminal[], { workspace, thread }: Place): Terminal[] {
  return all.filter(({ place }) => place.thread === thread && (thread !== null || place.workspace === workspace));
}

function insert({ place, text }: Quote): void {
  const slot = slotOf(place);
  if (!slot) return;
  let fence = "```";
  for (const run of text.match(/`{3,}/g) ?? []) if (run.length >= fence.length) fence = `${run}\``;
  addToDraft(slot, `${fence}\n${spellOut(text).trimEnd()}\n${fence}\n`);
  focusComposer();
}

function slotOf({ workspace, thread }: Place): DraftSlot | undefined {
  if (thread) return { type: "thread", thread };
  const project = useOverview.getState().projects.find((own) => own.workspace === workspace);
  return project && { type: "newThread", project: project.id };
}
