import { Maximize2, Minimize2, X } from "lucide-react";
import { type ComponentType, type ReactNode, useId } from "react";
import { IconButton } from "../components/Button";
import { Loading } from "../components/Empty";
import { lazy, Suspense } from "../components/lazy";
import { Resizer } from "../components/Resizer";
import { StateIcon } from "../components/StateIcon";
import { panelOf, Tabs } from "../components/Tabs";
import { useIsOnScreen } from "../components/useIsOnScreen";
import { ReviewTab } from "../features/review/ReviewTab";
import type { Place } from "../generated/api";
import { t } from "../messages";
import { useGitState } from "../state/git";
import { hasTab, type PaneTab, showTab, togglePane, togglePaneFills, useLayout } from "../state/layout";
import { setPreferences, usePreferences } from "../state/preferences";
import { useChangeCount } from "../state/review";
import { useThread } from "../state/thread";
import { Guarded } from "./Guarded";

const PANELS: Record<PaneTab, ComponentType<{ place: Place }>> = {
  review: ReviewTab,
  timeline: lazy(() => import("../features/timeline/TimelineTab")),
  plan: lazy(() => import("../features/plan/PlanTab")),
  git: lazy(() => import("../features/git/GitTab")),
  files: lazy(async () => ({ default: (await import("../features/files/FilesTab")).FilesTab })),
  preview: lazy(() => import("../features/preview/PreviewTab")),
};

export function WorkPane({ place, alone }: { place: Place; alone: boolean }) {
  const id = useId();
  const open = useLayout((layout) => layout.tab);
  const Panel = useIsOnScreen() ? PANELS[open] : null;
  const changes = useChangeCount(place);
  const git = useGitState(place.workspace);
  const width = usePreferences((preferences) => preferences.paneWidth);
  const narrow = useLayout((layout) => layout.narrow);
  const planWaits = useThread(({ status }) => status?.request?.body.type === "plan");
  const marks: Partial<Record<PaneTab, ReactNode>> = {
    review: changes > 0 && <span className="dim">{t.pane.count(changes)}</span>,
    plan: planWaits && <StateIcon state="needsInput" label={t.sidebar.state.needsInput} />,
    git: git?.type === "repository" && git.operation && (
      <StateIcon state="needsInput" label={t.git.operation[git.operation]} />
    ),
  };
  const tabs = (Object.keys(PANELS) as PaneTab[]).filter(hasTab).map((tab): [PaneTab, ReactNode] => [
    tab,
    <>
      {t.pane[tab]} {marks[tab]}
    </>,
  ]);

  return (
    <aside
      data-part
      className="pane"
      aria-label={t.pane.label}
      style={width && !alone ? { flexBasis: width } : undefined}
    >
      {!alone && (
        <Resizer
          edge="left"
          className="pane-resizer"
          label={t.pane.resize}
          least={300}
          saved={width}
          onDrag={(paneWidth) => usePreferences.setState({ paneWidth })}
          onSave={(paneWidth) => setPreferences({ paneWidth })}
        />
      )}
      <header className="bar">
        <Tabs label={t.pane.label} id={id} tabs={tabs} open={open} onOpen={showTab} />
        {!narrow && (
          <IconButton
            icon={alone ? Minimize2 : Maximize2}
            label={alone ? t.pane.unfill : t.pane.fill}
            onClick={togglePaneFills}
          />
        )}
        {alone && <IconButton icon={X} label={t.pane.hide} onClick={togglePane} />}
      </header>
      <div className="pane-panel" {...panelOf(id, open)}>
        <Guarded key={`${place.workspace}:${open}`}>
          <Suspense fallback={<Loading />}>{Panel && <Panel place={place} />}</Suspense>
        </Guarded>
      </div>
    </aside>
  );
}
