import type { Direction, Plan, PlanItem } from "../../../generated/api";
import { restoreSpans, spellOut } from "../../../text/spans";

/** `key` follows a part as it moves, whatever is typed as its id. */
export type ItemDraft = Omit<PlanItem, "dependsOn"> & { key: number; dependsOn: string };
export type DirectionDraft = Omit<Direction, "items"> & { key: number; items: ItemDraft[] };
export type PlanDraft = Omit<Plan, "directions"> & { edited: number; directions: DirectionDraft[] };

export const MOST = { directions: 3, items: 50 };

let lastKey = 0;

export function draftOf({ title, summary, directions }: Plan, edited: number): PlanDraft {
  return { edited, title: spellOut(title), summary: spellOut(summary), directions: directions.map(directionDraft) };
}

function directionDraft({ title, approach, tradeoffs, items }: Direction): DirectionDraft {
  return {
    key: ++lastKey,
    title: spellOut(title),
    approach: spellOut(approach),
    tradeoffs: tradeoffs.map(spellOut),
    items: items.map((item) => ({
      key: ++lastKey,
      id: item.id,
      title: spellOut(item.title),
      details: spellOut(item.details),
      dependsOn: item.dependsOn.join(", "),
      files: item.files.map(spellOut),
      acceptance: item.acceptance.map(spellOut),
      checks: item.checks.map(spellOut),
    })),
  };
}

export function newItem(among: ItemDraft[]): ItemDraft {
  let number = among.length + 1;
  while (among.some(({ id }) => id === `item-${number}`)) number++;
  const id = `item-${number}`;
  return { key: ++lastKey, id, title: "", details: "", dependsOn: "", files: [], acceptance: [""], checks: [""] };
}

export function newDirection(): DirectionDraft {
  return { key: ++lastKey, title: "", approach: "", tradeoffs: [], items: [newItem([])] };
}

function dependencies({ dependsOn }: ItemDraft): string[] {
  return dependsOn.split(/[\s,\uFF0C\u3001]+/).filter(Boolean);
}

/** Nothing goes on depending on the item that is removed. */
export function withoutItem(items: ItemDraft[], gone: ItemDraft): ItemDraft[] {
  return items
    .filter((item) => item !== gone)
    .map((item) => ({
      ...item,
      dependsOn: dependencies(item)
        .filter((id) => id !== gone.id)
        .join(", "),
    }));
}

/** What `save_plan` takes. Blank entries of a list are left out; the engine judges the rest. */
export function jsonOf({ title, summary, directions }: PlanDraft): string {
  const filled = (texts: string[]) => texts.filter((text) => text.trim() !== "");
  const plan: Plan = {
    title,
    summary,
    directions: directions.map((direction) => ({
      title: direction.title,
      approach: direction.approach,
      tradeoffs: filled(direction.tradeoffs),
      items: direction.items.map((item) => ({
        id: item.id.trim(),
        title: item.title,
        details: item.details,
        dependsOn: dependencies(item),
        files: filled(item.files),
        acceptance: filled(item.acceptance),
        checks: filled(item.checks),
      })),
    })),
  };
  return restoreSpans(JSON.stringify(plan));
}
