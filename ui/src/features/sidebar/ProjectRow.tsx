import { Ellipsis, Plus } from "lucide-react";
import { isRemote } from "../../bridge/transport";
import { IconButton } from "../../components/Button";
import { Fold } from "../../components/Fold";
import { lazy } from "../../components/lazy";
import { Menu } from "../../components/Menu";
import { ShownText } from "../../components/ShownText";
import type { Project } from "../../generated/api";
import { t } from "../../messages";
import { openNewThread } from "../../state/navigation";
import { spellOut } from "../../text/spans";

const ProjectMenuItems = lazy(() => import("./ProjectMenuItems"));

interface Props {
  project: Project;
  /** A new thread in it is open. */
  current: boolean;
  open: boolean;
  onFold: (open: boolean) => void;
}

export function ProjectRow({ project, current, open, onFold }: Props) {
  const name = spellOut(project.name);
  return (
    <div className="project-row" data-current={current}>
      <Fold label={t.sidebar.foldProject(name)} open={open} onChange={onFold} />
      <h3 className="truncate">
        <ShownText text={project.name} />
      </h3>
      {project.missing && (
        <span className="tag" data-tone="warning">
          {t.sidebar.missing}
        </span>
      )}
      <span className="spacer" />
      {!isRemote() && (
        <Menu
          label={t.sidebar.projectActions(name)}
          className="icon-button row-action"
          items={<ProjectMenuItems project={project} />}
        >
          <Ellipsis />
        </Menu>
      )}
      {!project.missing && (
        <IconButton icon={Plus} label={t.sidebar.newThreadIn(name)} onClick={() => openNewThread(project.id)} />
      )}
    </div>
  );
}
