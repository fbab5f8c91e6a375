import { createContext, useContext, useEffectEvent, useLayoutEffect } from "react";
import type { ItemId } from "../../generated/api";
import { useRemembered } from "../../state/memory";

const choices = new Map<string, boolean>();

/** Inside the row that holds a search hit, the hit's item. */
export const FoundItem = createContext<ItemId | null>(null);

/** A row is open by default or not until the user chooses, or finds something in it. `id` names the thread and the row. */
export function useFold(id: string, byDefault = false): [open: boolean, setOpen: (open: boolean) => void] {
  const [chosen, choose] = useRemembered(choices, id);
  const found = useContext(FoundItem);
  const unfold = useEffectEvent(() => choose(true));
  useLayoutEffect(() => {
    if (found) unfold();
  }, [found]);
  return [chosen ?? byDefault, choose];
}
