import { useEffect } from "react";
import { create } from "zustand";
import { call } from "../bridge/call";
import { toApiError } from "../bridge/errors";
import type { ApiError, DraftSlot } from "../generated/api";
import { restoreSpans, spellOut } from "../text/spans";

export interface Draft {
  /** As it stands in the box, with spans spelled out. */
  text: string;
  /** Why the latest text is not in the store. */
  error: ApiError | null;
}

interface Keeper {
  slot: DraftSlot;
  /** The load, then each save, one after another. So a save never replaces a draft that was not read yet. */
  work: Promise<void>;
  saved: string;
  timer?: ReturnType<typeof setTimeout>;
}

const SAVE_DELAY_MS = 250;
const EMPTY: Draft = { text: "", error: null };

const useDrafts = create<Record<string, Draft>>(() => ({}));
const keepers = new Map<string, Keeper>();

export function slotKey(slot: DraftSlot): string {
  const id = "project" in slot ? slot.project : "thread" in slot ? slot.thread : "workspace" in slot && slot.workspace;
  return `${slot.type}:${id}`;
}

/** Give it a slot whose identity is stable. Leaving the slot saves it. */
export function useDraft(slot: DraftSlot): Draft {
  useEffect(() => {
    keeperOf(slot);
    return () => void flushDraft(slot);
  }, [slot]);
  return useDrafts((drafts) => drafts[slotKey(slot)] ?? EMPTY);
}

export function draftText(slot: DraftSlot): string {
  return useDrafts.getState()[slotKey(slot)]?.text ?? "";
}

export function setDraft(slot: DraftSlot, text: string): void {
  const keeper = keeperOf(slot);
  change(slot, { text });
  // The timer is not put off by more typing, so a long burst is saved as it goes.
  keeper.timer ??= setTimeout(() => flushDraft(slot), SAVE_DELAY_MS);
}

export function addToDraft(slot: DraftSlot, text: string): void {
  setDraft(slot, joined(draftText(slot), text));
  void flushDraft(slot);
}

/** Removes text that has been delivered, and keeps whatever was typed since. */
export function takeFromDraft(slot: DraftSlot, delivered: string): void {
  const text = draftText(slot);
  if (text.startsWith(delivered)) setDraft(slot, text.slice(delivered.length).trimStart());
  void flushDraft(slot);
}

export function flushDraft(slot: DraftSlot): Promise<void> {
  const keeper = keeperOf(slot);
  clearTimeout(keeper.timer);
  keeper.timer = undefined;
  keeper.work = keeper.work.then(() => save(keeper));
  return keeper.work;
}

export async function flushAllDrafts(): Promise<void> {
  await Promise.all([...keepers.values()].map(({ slot }) => flushDraft(slot)));
}

export function allDrafts(): Draft[] {
  return Object.values(useDrafts.getState());
}

function keeperOf(slot: DraftSlot): Keeper {
  const known = keepers.get(slotKey(slot));
  if (known) return known;
  const keeper: Keeper = { slot, saved: "", work: Promise.resolve() };
  keepers.set(slotKey(slot), keeper);
  keeper.work = call("load_draft", slot).then(
    (stored) => {
      keeper.saved = spellOut(stored);
      if (stored) change(slot, { text: joined(keeper.saved, draftText(slot)) });
    },
    (error: ApiError) => change(slot, { error }),
  );
  return keeper;
}

async function save(keeper: Keeper): Promise<void> {
  const { slot } = keeper;
  const text = draftText(slot);
  try {
    if (text !== keeper.saved) await call("save_draft", { slot, text: restoreSpans(text) });
    keeper.saved = text;
    if (useDrafts.getState()[slotKey(slot)]?.error) change(slot, { error: null });
  } catch (error) {
    change(slot, { error: toApiError(error) });
  }
}

function change(slot: DraftSlot, part: Partial<Draft>): void {
  const key = slotKey(slot);
  useDrafts.setState((drafts) => ({ [key]: { ...EMPTY, ...drafts[key], ...part } }));
}

function joined(first: string, second: string): string {
  return first && second ? `${first}\n${second}` : first + second;
}
