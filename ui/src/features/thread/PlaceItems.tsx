import { MenuGroup, MenuItem } from "../../components/MenuItem";
import { t } from "../../messages";
import { setPreferences } from "../../state/preferences";

const PLACES = ["checkout", "worktree"] as const;

export default function PlaceItems({ place }: { place: (typeof PLACES)[number] }) {
  return (
    <MenuGroup heading={t.worktrees.place}>
      {PLACES.map((offered) => (
        <MenuItem
          key={offered}
          label={t.worktrees.places[offered]}
          hint={t.worktrees.placeHints[offered]}
          checked={offered === place}
          onSelect={() => setPreferences({ newWorktree: offered === "worktree" })}
        />
      ))}
    </MenuGroup>
  );
}
