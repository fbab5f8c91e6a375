import type { Append, Item, ItemId, ItemPage, ThreadUpdate } from "../generated/api";

type Patch = Extract<ThreadUpdate, { type: "patch" }>;

/** Ids are two numbers joined by a dash. */
export function compareIds(a: ItemId, b: ItemId): number {
  const [aEvent = 0, aPart = 0] = a.split("-").map(Number);
  const [bEvent = 0, bPart = 0] = b.split("-").map(Number);
  return aEvent - bEvent || aPart - bPart;
}

/** An item that did not change keeps its identity, so that it is not drawn again. */
export function applyPatch(page: ItemPage, { removed, items: changed, appends }: Patch): ItemPage {
  if (removed.length + changed.length + appends.length === 0) return page;
  const items = page.items.filter(({ id }) => !removed.includes(id));

  for (const item of changed) {
    const at = items.findLastIndex(({ id }) => compareIds(id, item.id) <= 0);
    if (items[at]?.id === item.id) items[at] = item;
    // An item from before the loaded part would leave a hole. It comes with its own page.
    else if (at >= 0 || !page.hasOlder || items.length === 0) items.splice(at + 1, 0, item);
  }

  for (const append of appends) {
    const at = items.findLastIndex(({ id }) => id === append.item);
    if (items[at]) items[at] = appended(items[at], append);
  }
  return { items, hasOlder: page.hasOlder };
}

function appended(item: Item, { text }: Append): Item {
  const { id, body } = item;
  if (body.type === "assistant" || body.type === "thinking") return { id, body: { ...body, text: body.text + text } };
  if (body.type !== "tool" || body.call.type !== "command") return item;
  return { id, body: { ...body, call: { ...body.call, output: body.call.output + text } } };
}

/** A later snapshot replaces the transcript. Older pages stay only if it just carries on from them, unlike a rewind. */
export function applySnapshot(loaded: ItemPage, snapshot: ItemPage): ItemPage {
  const join = loaded.items.findIndex(({ id }) => id === snapshot.items[0]?.id);
  if (join <= 0 || !snapshot.hasOlder) return snapshot;
  if (loaded.items.slice(join).some(({ id }, at) => id !== snapshot.items[at]?.id)) return snapshot;
  return { items: [...loaded.items.slice(0, join), ...snapshot.items], hasOlder: loaded.hasOlder };
}
