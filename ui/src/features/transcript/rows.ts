import type { Item, ItemBody, ItemId, ToolCall } from "../../generated/api";
import { compareIds } from "../../state/items";

export type ToolBody = Extract<ItemBody, { type: "tool" }>;
export type CallOf<Type extends ToolCall["type"]> = Extract<ToolCall, { type: Type }>;

export interface Lookup {
  id: ItemId;
  body: ToolBody & { call: CallOf<"read" | "search" | "lookup"> };
}

/** A row's key is the id of its first item. */
export type Row = { type: "item"; key: ItemId; item: Item } | { type: "lookups"; key: ItemId; items: Lookup[] };

/** Joins each run of reads and searches. A run does not cross a seam, so an older page changes no row's key. */
export function toRows(items: Item[], seams: ItemId[]): Row[] {
  const rows: Row[] = [];
  for (const item of items) {
    const last = rows.at(-1);
    if (isBlank(item)) continue;
    if (!isLookup(item)) rows.push({ type: "item", key: item.id, item });
    else if (last?.type === "lookups" && !seams.includes(item.id)) last.items.push(item);
    else rows.push({ type: "lookups", key: item.id, items: [item] });
  }
  return rows;
}

/** The row that holds an item, or the one before where it would be. */
export function rowIndexOf(rows: Row[], item: ItemId): number {
  return rows.findLastIndex(({ key }) => compareIds(key, item) <= 0);
}

export function isSameRow(a: Row, b: Row): boolean {
  if (a.type === "item") return b.type === "item" && a.item === b.item;
  return b.type === "lookups" && a.items.length === b.items.length && a.items.every((item, at) => item === b.items[at]);
}

function isLookup(item: Item): item is Lookup {
  return item.body.type === "tool" && ["read", "search", "lookup"].includes(item.body.call.type);
}

function isBlank({ body }: Item): boolean {
  if (body.type === "thinking") return !body.streaming && !/\S/.test(body.text);
  return body.type === "assistant" && !/\S/.test(body.text);
}
