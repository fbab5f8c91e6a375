import { MenuGroup, MenuItem } from "../../components/MenuItem";
import type { ProjectId, Shown, WorktreeBases } from "../../generated/api";
import { t } from "../../messages";
import { useNextWorktree } from "../../state/worktrees";

export default function BaseItems({ project, bases, base }: { project: ProjectId; bases: WorktreeBases; base: Shown }) {
  return (
    <MenuGroup heading={t.worktrees.base}>
      {bases.branches.map((branch) => (
        <MenuItem
          key={branch}
          label={branch}
          hint={branch === bases.current ? t.worktrees.checkedOut : undefined}
          checked={branch === base}
          onSelect={() => useNextWorktree.setState({ base: { project, branch } })}
        />
      ))}
    </MenuGroup>
  );
}
