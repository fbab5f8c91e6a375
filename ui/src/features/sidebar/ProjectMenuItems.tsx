import { FolderX } from "lucide-react";
import { MenuItem } from "../../components/MenuItem";
import type { Project } from "../../generated/api";
import { t } from "../../messages";
import { attempt } from "../../state/toasts";

export default function ProjectMenuItems({ project }: { project: Project }) {
  return (
    <MenuItem
      icon={FolderX}
      label={t.sidebar.closeProject}
      hint={t.sidebar.closeProjectHint}
      onSelect={() => attempt("close_project", { project: project.id })}
    />
  );
}
