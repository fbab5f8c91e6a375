import { Ellipsis, GitBranch, LifeBuoy, PanelLeft, PanelRight } from "lucide-react";
import { lazy } from "react";
import { IconButton } from "../../components/Button";
import { Menu } from "../../components/Menu";
import { ShownText } from "../../components/ShownText";
import type { Project, Shown, ThreadId } from "../../generated/api";
import { t } from "../../messages";
import { useAccess } from "../../state/access";
import { togglePane, toggleSidebar, usePaneShown, useSidebarShown } from "../../state/layout";
import { useNeedsYouCount } from "../../state/overview";
import { useReview } from "../../state/review";
import { keysOf } from "../../state/shortcuts";
import { spellOut } from "../../text/spans";
import "./thread.css";

const HeaderMenuItems = lazy(() => import("./HeaderMenuItems"));

export function ThreadHeader({ title, project, thread }: { title: Shown; project: Project; thread: ThreadId | null }) {
  const branch = useReview(({ review }) => (review?.type === "changes" ? review.branch : null));
  const sidebarShown = useSidebarShown();
  const paneShown = usePaneShown();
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
      {branch && (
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
      <IconButton
        icon={PanelRight}
        label={paneShown ? t.pane.hide : t.pane.show}
        keys={keysOf("review")}
        onClick={togglePane}
      />
    </header>
  );
}
