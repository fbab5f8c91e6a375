import { Ellipsis, GitBranch, LifeBuoy, PanelLeft, PanelRight } from "lucide-react";
import type { ReactNode } from "react";
import { IconButton } from "../../components/Button";
import { lazy } from "../../components/lazy";
import { Menu } from "../../components/Menu";
import { ShownText } from "../../components/ShownText";
import type { Project, Shown, ThreadId, WorkspaceId } from "../../generated/api";
import { t } from "../../messages";
import { useAccess } from "../../state/access";
import { useGitState } from "../../state/git";
import { togglePane, toggleSidebar, useLayout, usePaneShown, useSidebarShown } from "../../state/layout";
import { useNeedsYouCount } from "../../state/overview";
import { keysOf } from "../../state/shortcuts";
import { spellOut } from "../../text/spans";
import "./thread.css";

const HeaderMenuItems = lazy(() => import("./HeaderMenuItems"));

interface Props {
  title: Shown;
  project: Project;
  workspace: WorkspaceId;
  thread: ThreadId | null;
  /** The status of the workspace's checks. */
  checks: ReactNode;
  /** The button for the terminals and jobs. */
  drawer: ReactNode;
  /** The line below has the branch. */
  inWorktree: boolean;
}

export function ThreadHeader({ title, project, workspace, thread, checks, drawer, inWorktree }: Props) {
  const git = useGitState(workspace);
  const branch = git?.type === "repository" ? git.branch : null;
  const sidebarShown = useSidebarShown();
  const paneShown = usePaneShown();
  const onReview = useLayout(({ tab }) => tab === "review");
  const safeMode = useAccess(project.id).data?.safeMode;
  const needsYou = useNeedsYouCount();

  return (
    <header className="bar thread-header">
      {!sidebarShown && (
        <IconButton
          icon={PanelLeft}
          className="thread-sidebar-toggle"
          data-needs-you={needsYou > 0}
          label={t.sidebar.show}
          keys={keysOf("sidebar")}
          onClick={toggleSidebar}
        />
      )}
      <h1 className="truncate" title={spellOut(title)}>
        <ShownText text={title} />
      </h1>
      <span className="thread-project dim truncate">
        <ShownText text={project.name} />
      </span>
      {branch && !inWorktree && (
        <span className="tag thread-branch" title={t.thread.branch}>
          <GitBranch />
          <span className="truncate">
            <ShownText text={branch} />
          </span>
        </span>
      )}
      <span className="spacer" />
      {safeMode && (
        <span className="tag" data-tone="warning" title={t.protection.safeModeHint}>
          <LifeBuoy />
          {t.protection.safeMode}
        </span>
      )}
      {checks}
      {thread && (
        <Menu
          label={t.thread.actions}
          title={t.thread.actions}
          className="icon-button"
          items={<HeaderMenuItems thread={thread} />}
        >
          <Ellipsis />
        </Menu>
      )}
      {drawer}
      <IconButton
        icon={PanelRight}
        label={paneShown ? t.pane.hide : t.pane.show}
        keys={onReview ? keysOf("review") : undefined}
        onClick={togglePane}
      />
    </header>
  );
}
