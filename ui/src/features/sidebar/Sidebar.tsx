import { Archive, ArrowLeft, FolderOpen, LayoutGrid, PanelLeft, Search, Settings, SquarePen } from "lucide-react";
import { useState } from "react";
import { isRemote } from "../../bridge/transport";
import { IconButton } from "../../components/Button";
import { t } from "../../messages";
import { openAgents, useAgentsOpen } from "../../state/agentsView";
import { openDialog, openSettings } from "../../state/dialogs";
import { toggleSidebar } from "../../state/layout";
import { openNewThread, type Place, pickFolder } from "../../state/navigation";
import { useNeedsYouCount, useOverview } from "../../state/overview";
import { keysOf } from "../../state/shortcuts";
import { ThreadList } from "./ThreadList";
import "./sidebar.css";

export function Sidebar({ place }: { place: Place }) {
  const [archive, setArchive] = useState(false);
  const needsYou = useNeedsYouCount();
  const agentsOpen = useAgentsOpen();
  const archived = useOverview(({ threads }) => threads.filter((row) => row.archived).length);

  return (
    <nav className="sidebar" aria-label={t.sidebar.label} tabIndex={-1} data-part>
      <div className="sidebar-actions">
        <button
          type="button"
          className="sidebar-action sidebar-new"
          onClick={() => {
            setArchive(false);
            openNewThread();
          }}
        >
          <SquarePen />
          {t.sidebar.newThread}
          <kbd>{keysOf("newThread")}</kbd>
        </button>
        <button type="button" className="sidebar-action" onClick={() => openDialog({ type: "palette" })}>
          <Search />
          {t.sidebar.search}
          <kbd>{keysOf("palette")}</kbd>
        </button>
        {!isRemote() && (
          <button type="button" className="sidebar-action" onClick={pickFolder}>
            <FolderOpen />
            {t.sidebar.openFolder}
            <kbd>{keysOf("openFolder")}</kbd>
          </button>
        )}
        <button
          type="button"
          className="sidebar-action"
          title={needsYou > 0 ? t.sidebar.needYou(needsYou) : undefined}
          aria-current={agentsOpen}
          onClick={openAgents}
        >
          <LayoutGrid />
          {t.sidebar.agents}{" "}
          {needsYou > 0 ? <span className="sidebar-badge">{needsYou}</span> : <kbd aria-hidden>{keysOf("agents")}</kbd>}
        </button>
      </div>

      {archive && <h2 className="sidebar-heading">{t.sidebar.archivedHeading}</h2>}
      <ThreadList key={String(archive)} place={place} archive={archive} />

      <div className="sidebar-actions sidebar-foot">
        {(archive || archived > 0) && (
          <button type="button" className="sidebar-action" onClick={() => setArchive(!archive)}>
            {archive ? <ArrowLeft /> : <Archive />}
            {archive ? t.sidebar.back : t.sidebar.archived}{" "}
            {!archive && <span className="sidebar-count">{archived}</span>}
          </button>
        )}
        <div className="sidebar-last">
          <button type="button" className="sidebar-action" onClick={() => openSettings("general")}>
            <Settings />
            {t.sidebar.settings}
          </button>
          <IconButton icon={PanelLeft} label={t.sidebar.hide} keys={keysOf("sidebar")} onClick={toggleSidebar} />
        </div>
      </div>
    </nav>
  );
}
