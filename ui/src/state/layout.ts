import { create } from "zustand";
import { isRemote } from "../bridge/transport";
import { setPreferences, usePreferences } from "./preferences";

export type PaneTab = "review" | "timeline" | "plan" | "git" | "files" | "preview";

interface Layout {
  /** There is room for one column only, as at a high zoom. */
  narrow: boolean;
  /** What covers the thread in a narrow window. */
  cover: "sidebar" | "pane" | null;
  paneFills: boolean;
  tab: PaneTab;
}

export const useLayout = create<Layout>(() => ({ narrow: false, cover: null, paneFills: false, tab: "review" }));

export function hasTab(tab: PaneTab): boolean {
  return !isRemote() || tab === "review" || tab === "plan";
}

export function useSidebarShown(): boolean {
  const hidden = usePreferences((preferences) => preferences.sidebarHidden);
  return useLayout(({ narrow, cover }) => (narrow ? cover === "sidebar" : !hidden));
}

export function usePaneShown(): boolean {
  const hidden = usePreferences((preferences) => preferences.paneHidden);
  return useLayout(({ narrow, cover }) => (narrow ? cover === "pane" : !hidden));
}

export function toggleSidebar(): void {
  const { narrow, paneFills } = useLayout.getState();
  if (narrow) {
    toggleCover("sidebar");
    return;
  }
  useLayout.setState({ paneFills: false });
  setPreferences({ sidebarHidden: !paneFills && !usePreferences.getState().sidebarHidden });
}

export function togglePane(): void {
  if (useLayout.getState().narrow) {
    toggleCover("pane");
    return;
  }
  useLayout.setState({ paneFills: false });
  setPreferences({ paneHidden: !usePreferences.getState().paneHidden });
}

/** Opens a tab of the work pane, and the pane too if it is hidden. The Agents view has no pane, so it gives way. */
export function showTab(tab: PaneTab): void {
  if (usePreferences.getState().agentsOpen) setPreferences({ agentsOpen: false });
  const { narrow } = useLayout.getState();
  useLayout.setState(narrow ? { tab, cover: "pane" } : { tab });
  if (!narrow && usePreferences.getState().paneHidden) setPreferences({ paneHidden: false });
}

export function isTabShown(wanted: PaneTab): boolean {
  const { narrow, cover, tab } = useLayout.getState();
  const { agentsOpen, paneHidden } = usePreferences.getState();
  return !agentsOpen && tab === wanted && (narrow ? cover === "pane" : !paneHidden);
}

/** Hides the pane only if it shows this tab already. */
export function toggleTab(wanted: PaneTab): void {
  if (useLayout.getState().tab === wanted && !usePreferences.getState().agentsOpen) togglePane();
  else showTab(wanted);
}

export function togglePaneFills(): void {
  useLayout.setState(({ paneFills }) => ({ paneFills: !paneFills }));
}

export function fillWithPane(): void {
  useLayout.setState({ paneFills: true });
}

export function uncoverThread(): void {
  useLayout.setState({ cover: null, paneFills: false });
}

function toggleCover(part: Layout["cover"]): void {
  useLayout.setState(({ cover }) => ({ cover: cover === part ? null : part }));
}
