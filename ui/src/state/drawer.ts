import { create } from "zustand";
import { call } from "../bridge/call";
import type { Place, TerminalId } from "../generated/api";
import { focusComposer } from "./focus";
import { uncoverThread, useLayout } from "./layout";
import { currentPlace } from "./navigation";
import { useOverview } from "./overview";
import { setPreferences, usePreferences } from "./preferences";
import { terminalsIn, useTerminals } from "./terminals";
import { showError } from "./toasts";

export const JOBS = "jobs";

interface Drawer {
  open: boolean;
  /** The tab last chosen in each place: a terminal's id, or `JOBS`. */
  tabs: Record<string, string>;
  /** The job last chosen in each place. */
  jobs: Record<string, number>;
  /** The terminal that takes the focus as soon as its page has loaded. */
  focus: TerminalId | null;
  /** A shell is being started. */
  opening: boolean;
}

export const useDrawer = create<Drawer>(() => ({ open: false, tabs: {}, jobs: {}, focus: null, opening: false }));

export function placeKey({ workspace, thread }: Place): string {
  return thread ?? workspace;
}

/** Where there is nothing to show yet, opening it starts a terminal. */
export function toggleDrawer(): void {
  const { open, tabs, opening } = useDrawer.getState();
  const { cover, paneFills } = useLayout.getState();
  const place = workplace();
  if (!place) return;
  if (open && !cover && !paneFills && !usePreferences.getState().agentsOpen) {
    hideDrawer();
    return;
  }
  reveal();
  const chosen = tabs[placeKey(place)];
  if (chosen === JOBS || opening) return;
  const own = terminalsIn(useTerminals.getState().all, place);
  const terminal = own.find(({ id }) => id === chosen) ?? own.at(-1);
  if (terminal) focusTerminal(terminal.id);
  else void openTerminal();
}

export function hideDrawer(): void {
  useDrawer.setState({ open: false, focus: null });
  focusComposer();
}

export function chooseTab(place: Place, tab: string): void {
  useDrawer.setState(({ tabs }) => ({ tabs: { ...tabs, [placeKey(place)]: tab } }));
}

export function focusTerminal(focus: TerminalId | null): void {
  useDrawer.setState({ focus });
}

export async function openTerminal(): Promise<void> {
  const place = workplace();
  if (!place) return;
  reveal();
  useDrawer.setState({ opening: true });
  try {
    const terminal = await call("open_terminal", place);
    chooseTab(place, terminal);
    if (workplace()?.thread === place.thread) focusTerminal(terminal);
  } catch (error) {
    showError(error);
  }
  useDrawer.setState({ opening: false });
}

/** Shows the open thread's jobs, and the output of one of them. */
export function showJobs(job?: number): void {
  const place = workplace();
  if (!place) return;
  reveal();
  chooseTab(place, JOBS);
  if (job !== undefined) useDrawer.setState(({ jobs }) => ({ jobs: { ...jobs, [placeKey(place)]: job } }));
}

function reveal(): void {
  if (usePreferences.getState().agentsOpen) setPreferences({ agentsOpen: false });
  uncoverThread();
  useDrawer.setState({ open: true });
}

function workplace(): Place | undefined {
  const place = currentPlace();
  const row = useOverview.getState().threads.find(({ id }) => id === place?.thread);
  return place && { workspace: row?.workspace ?? place.project.workspace, thread: place.thread };
}
