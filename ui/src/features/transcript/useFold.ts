import { useRemembered } from "../../state/memory";

const choices = new Map<string, boolean>();

/** A row is open by default or not until the user chooses. `id` names the thread and the row. */
export function useFold(id: string, byDefault = false): [open: boolean, setOpen: (open: boolean) => void] {
  const [chosen, choose] = useRemembered(choices, id);
  return [chosen ?? byDefault, choose];
}
