import { Maximize2, Minimize2, X } from "lucide-react";
import { type ComponentType, type KeyboardEvent, useId, useState } from "react";
import { IconButton } from "../components/Button";
import { ReviewTab, ReviewTabLabel } from "../features/review/ReviewTab";
import type { WorkspaceId } from "../generated/api";
import { t } from "../messages";
import { togglePane, togglePaneFills, useLayout } from "../state/layout";
import { usePreferences } from "../state/preferences";
import { Guarded } from "./Guarded";
import { PaneResizer } from "./PaneResizer";

interface Tab {
  id: string;
  Label: ComponentType;
  Panel: ComponentType<{ workspace: WorkspaceId }>;
}

const TABS: [Tab, ...Tab[]] = [{ id: "review", Label: ReviewTabLabel, Panel: ReviewTab }];

export function WorkPane({ workspace, alone }: { workspace: WorkspaceId; alone: boolean }) {
  const id = useId();
  const [open, setOpen] = useState(TABS[0]);
  const width = usePreferences((preferences) => preferences.paneWidth);
  const narrow = useLayout((layout) => layout.narrow);

  function moveByArrow(event: KeyboardEvent) {
    const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    const next = step && TABS.at((TABS.indexOf(open) + step) % TABS.length);
    if (!next) return;
    setOpen(next);
    document.getElementById(id + next.id)?.focus();
  }

  return (
    <aside className="pane" aria-label={t.pane.label} style={width && !alone ? { flexBasis: width } : undefined}>
      {!alone && <PaneResizer />}
      <header className="bar">
        <div className="pane-tabs" role="tablist" aria-label={t.pane.label} onKeyDown={moveByArrow}>
          {TABS.map((tab) => (
            <button
              key={tab.id}
              id={id + tab.id}
              type="button"
              role="tab"
              aria-selected={tab === open}
              aria-controls={id}
              tabIndex={tab === open ? 0 : -1}
              onClick={() => setOpen(tab)}
            >
              <tab.Label />
            </button>
          ))}
        </div>
        {!narrow && (
          <IconButton
            icon={alone ? Minimize2 : Maximize2}
            label={alone ? t.pane.unfill : t.pane.fill}
            onClick={togglePaneFills}
          />
        )}
        {alone && <IconButton icon={X} label={t.pane.hide} onClick={togglePane} />}
      </header>
      <div id={id} className="pane-panel" role="tabpanel" aria-labelledby={id + open.id}>
        <Guarded key={workspace}>
          <open.Panel workspace={workspace} />
        </Guarded>
      </div>
    </aside>
  );
}
