import type { StoreApi } from "zustand";
import type { DraftSlot } from "../generated/api";
import { draftText, flushDraft, setDraft } from "./drafts";

/** Spans and their labels, which a draft would take for places and secrets. */
const SPECIAL = /[\u2039\uFDD0-\uFDEF]/g;

const following = new Map<DraftSlot["type"], () => void>();

/**
 * Brings back what a store held at the last visit, and keeps it from now on. Its shape is stored, so only add to it.
 * `revive` clears what held only for that visit.
 */
export async function keepAcrossRestarts<T>(slot: DraftSlot, store: StoreApi<T>, revive: (saved: T) => T) {
  following.get(slot.type)?.();
  await flushDraft(slot);
  try {
    store.setState({ ...revive(JSON.parse(draftText(slot) || "{}") as T), ...store.getState() });
  } catch {
    // A record that cannot be read is replaced at the next change.
  }
  const coded = (char: string) => `\\u${char.charCodeAt(0).toString(16)}`;
  following.set(
    slot.type,
    store.subscribe((state) => setDraft(slot, JSON.stringify(state).replace(SPECIAL, coded))),
  );
}

export function mapValues<T>(record: Record<string, T>, change: (value: T) => T): Record<string, T> {
  return Object.fromEntries(Object.entries(record).map(([key, value]) => [key, change(value)]));
}
