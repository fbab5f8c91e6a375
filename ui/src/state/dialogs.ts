import { create } from "zustand";
import type {
  Artifact,
  Attachment,
  GitAction,
  Place,
  Project,
  RewindTarget,
  Shown,
  ThreadId,
  ThreadRow,
} from "../generated/api";
import type { t } from "../messages";
import type { FilePlace } from "../text/paths";

export type SettingsSection = keyof typeof t.settings.sections;

export interface RewindOffer {
  place: Place;
  target: RewindTarget;
  /** The message, or the checkpoint's name. */
  subject: Shown;
  /** The conversation can be rewound too. */
  conversation: boolean;
}

export interface GitOffer {
  place: Place;
  action: GitAction;
  /** It was confirmed once, but the repository had changed since its preview. */
  stale: boolean;
}

type OpenDialog =
  | ({ type: "rewind" } & RewindOffer)
  | ({ type: "git" } & GitOffer)
  | { type: "conflict"; place: Place; path: Shown }
  | { type: "settings"; section: SettingsSection }
  | { type: "palette" }
  | { type: "merge"; row: ThreadRow }
  | { type: "startAgents" }
  | { type: "schedules" }
  | { type: "issues" }
  | { type: "findPull" }
  | { type: "openPull" | "pullStatus"; thread: ThreadId }
  | { type: "fullMode"; thread: ThreadId | null }
  | { type: "trust"; project: Project }
  | { type: "modelDetails"; model: string }
  | { type: "file"; place: FilePlace }
  | { type: "image"; image: Attachment }
  | { type: "output"; artifact: Artifact; subject: Shown | undefined };

export const useDialog = create<{ open: OpenDialog | null }>(() => ({ open: null }));

export function openDialog(open: OpenDialog): void {
  useDialog.setState({ open });
}

export function openSettings(section: SettingsSection): void {
  openDialog({ type: "settings", section });
}

/** Shows a file of the open workspace. */
export function openFile(place: FilePlace): void {
  openDialog({ type: "file", place });
}

export function closeDialog(): void {
  useDialog.setState({ open: null });
}
