import { useEffect } from "react";
import { lazy, preloadable, Suspense } from "../components/lazy";
import { useIsOnScreen } from "../components/useIsOnScreen";
import type { Project, ThreadId, ThreadRow, WorkspaceId } from "../generated/api";
import { closeDialog, useDialog } from "../state/dialogs";
import { hiddenThreadWatch, useHiddenThread } from "../state/hiddenThread";

const HiddenThreadSheet = lazy(() => import("./HiddenThreadSheet"));
const Settings = lazy(() => import("../features/setup/Settings"));
const AgentSettings = lazy(() => import("../features/agents/settings/AgentSettings"));
const ExtensionSettings = lazy(() => import("../features/extensions/ExtensionSettings"));
const MemorySettings = lazy(() => import("../features/notes/MemorySettings"));
const BudgetSettings = lazy(() => import("../features/budgets/BudgetSettings"));
const PermissionSettings = lazy(() => import("../features/permissions/PermissionSettings"));
const SandboxSettings = lazy(() => import("../features/sandbox/SandboxSettings"));
const Ledger = lazy(() => import("../features/ledger/Ledger"));
const StorageSettings = lazy(() => import("../features/storage/StorageSettings"));
const RewindDialog = lazy(() => import("../features/timeline/RewindDialog"));
const GitDialog = lazy(() => import("../features/git/GitDialog"));
const ConflictDialog = lazy(() => import("../features/git/ConflictDialog"));
const MergeDialog = lazy(() => import("../features/merging/MergeDialog"));
const StartDialog = lazy(() => import("../features/agents/StartDialog"));
const TrustDialog = lazy(() => import("../features/permissions/TrustDialog"));
const FullModeDialog = lazy(() => import("../features/composer/FullModeDialog"));
const ModelDetailsDialog = lazy(() => import("../features/setup/ModelDetailsDialog"));
const GitHubSettings = lazy(() => import("../features/github/GitHubSettings"));
const RemoteSettings = lazy(() => import("../features/remote/RemoteSettings"));
const UsageSettings = lazy(() => import("../features/usage/UsageSettings"));
const DoctorSettings = lazy(() => import("../features/doctor/DoctorSettings"));
const DeviceSettings = lazy(() => import("../features/pairing/DeviceSettings"));
const SchedulesDialog = lazy(() => import("../features/agents/schedules/SchedulesDialog"));
const IssuesDialog = lazy(() => import("../features/github/IssuesDialog"));
const FindPullDialog = lazy(() => import("../features/github/FindPullDialog"));
const OpenPullDialog = lazy(() => import("../features/github/OpenPullDialog"));
const PullDialog = lazy(() => import("../features/github/PullDialog"));
const [Palette, preloadPalette] = preloadable(() => import("../features/palette/Palette"));
const FileViewer = lazy(() => import("../features/files/FileViewer"));
const ImageViewer = lazy(() => import("../features/files/ImageViewer"));
const OutputViewer = lazy(() => import("../features/files/OutputViewer"));

interface Props {
  project: Project;
  workspace: WorkspaceId;
  thread: ThreadId | null;
  row: ThreadRow | undefined;
}

/** A file or an output that is opened from the sheet is of the sheet's thread. */
export function Dialogs(props: Props) {
  const hidden = useHiddenThread();
  const workspace = hiddenThreadWatch.useThread(({ status }) => status?.row.workspace);
  if (!hidden) return <OpenDialog {...props} />;
  return (
    <Suspense>
      <HiddenThreadSheet thread={hidden}>
        <OpenDialog {...props} thread={hidden} workspace={workspace ?? props.workspace} />
      </HiddenThreadSheet>
    </Suspense>
  );
}

function OpenDialog({ project, workspace, thread, row }: Props) {
  const dialog = useDialog((dialogs) => dialogs.open);
  const isOnScreen = useIsOnScreen();
  // People type straight after the palette's key.
  useEffect(() => {
    if (isOnScreen) void preloadPalette();
  }, [isOnScreen]);

  const pages = {
    agents: <AgentSettings project={project} />,
    extensions: <ExtensionSettings project={project} />,
    memory: <MemorySettings project={project} thread={row?.id ?? null} />,
    budgets: <BudgetSettings />,
    permissions: <PermissionSettings project={project} />,
    sandbox: <SandboxSettings project={project} />,
    approvals: <Ledger project={project.id} thread={thread} />,
    checkpoints: <StorageSettings />,
    github: <GitHubSettings project={project} />,
    remote: <RemoteSettings />,
    usage: <UsageSettings />,
    doctor: <DoctorSettings project={project} />,
    device: <DeviceSettings />,
  };
  return (
    <Suspense>
      {dialog?.type === "settings" && <Settings section={dialog.section} pages={pages} />}
      {dialog?.type === "trust" && <TrustDialog project={dialog.project} onClose={closeDialog} />}
      {dialog?.type === "rewind" && <RewindDialog key={JSON.stringify(dialog.target)} offer={dialog} />}
      {dialog?.type === "git" && <GitDialog offer={dialog} />}
      {dialog?.type === "conflict" && <ConflictDialog place={dialog.place} path={dialog.path} />}
      {dialog?.type === "merge" && <MergeDialog key={dialog.row.id} row={dialog.row} />}
      {dialog?.type === "startAgents" && <StartDialog current={project} />}
      {dialog?.type === "schedules" && <SchedulesDialog current={project} />}
      {dialog?.type === "issues" && <IssuesDialog project={project} />}
      {dialog?.type === "findPull" && <FindPullDialog project={project} />}
      {dialog?.type === "openPull" && <OpenPullDialog project={project.id} thread={dialog.thread} />}
      {dialog?.type === "pullStatus" && <PullDialog project={project.id} thread={dialog.thread} />}
      {dialog?.type === "fullMode" && <FullModeDialog thread={dialog.thread} />}
      {dialog?.type === "modelDetails" && <ModelDetailsDialog model={dialog.model} />}
      {dialog?.type === "palette" && <Palette row={row} />}
      {dialog?.type === "file" && <FileViewer workspace={workspace} place={dialog.place} />}
      {dialog?.type === "image" && <ImageViewer image={dialog.image} />}
      {dialog?.type === "output" && thread && (
        <OutputViewer thread={thread} artifact={dialog.artifact} subject={dialog.subject} />
      )}
    </Suspense>
  );
}
