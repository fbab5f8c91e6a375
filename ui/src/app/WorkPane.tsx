import { Maximize2, Minimize2, X } from "lucide-react";
import { type ComponentType, useId, useState } from "react";
import { IconButton } from "../components/Button";
import { panelOf, Tabs } from "../components/Tabs";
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
  const [chosen, setChosen] = useState<string>();
  const open = TABS.find((tab) => tab.id === chosen) ?? TABS[0];
  const width = usePreferences((preferences) => preferences.paneWidth);
  const narrow = useLayout((layout) => layout.narrow);

  return (
    <aside className="pane" aria-label={t.pane.label} style={width && !alone ? { flexBasis: width } : undefined}>
      {!alone && <PaneResizer />}
      <header className="bar">
        <Tabs
          label={t.pane.label}
          id={id}
          tabs={TABS.map((tab) => [tab.id, <tab.Label key={tab.id} />])}
          open={open.id}
          onOpen={setChosen}
        />
        {!narrow && (
          <IconButton
            icon={alone ? Minimize2 : Maximize2}
            label={alone ? t.pane.unfill : t.pane.fill}
            onClick={togglePaneFills}
          />
        )}
        {alone && <IconButton icon={X} label={t.pane.hide} onClick={togglePane} />}
      </header>
      <div className="pane-panel" {...panelOf(id, open.id)}>
        <Guarded key={workspace}>
          <open.Panel workspace={workspace} />
        </Guarded>
      </div>
    </aside>
  );
}
