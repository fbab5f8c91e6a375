import { type ComponentType, lazy, Suspense, useEffect, useState } from "react";
import { Loading } from "../components/Empty";
import type { ThreadId, ThreadRow, WorkspaceId } from "../generated/api";
import { useDialog } from "../state/dialogs";

const Settings = lazy(() => import("../features/setup/Settings"));
const BudgetSettings = lazy(() => import("../features/budgets/BudgetSettings"));
const ModelDetailsDialog = lazy(() => import("../features/setup/ModelDetailsDialog"));
const loadPalette = () => import("../features/palette/Palette");
const LazyPalette = lazy(loadPalette);
const FileViewer = lazy(() => import("../features/files/FileViewer"));
const ImageViewer = lazy(() => import("../features/files/ImageViewer"));
const OutputViewer = lazy(() => import("../features/files/OutputViewer"));

interface Props {
  workspace: WorkspaceId;
  thread: ThreadId | null;
  row: ThreadRow | undefined;
}

export function Dialogs({ workspace, thread, row }: Props) {
  const dialog = useDialog((dialogs) => dialogs.open);
  // People type straight after the palette's key, so it is fetched ahead and opens without suspending.
  const [Palette, setPalette] = useState<ComponentType<Pick<Props, "row">>>(() => LazyPalette);
  useEffect(() => {
    void loadPalette().then((loaded) => {
      if (useDialog.getState().open?.type !== "palette") setPalette(() => loaded.default);
    });
  }, []);

  const budgets = (
    <Suspense fallback={<Loading />}>
      <BudgetSettings />
    </Suspense>
  );
  return (
    <Suspense>
      {dialog?.type === "settings" && <Settings section={dialog.section} budgets={budgets} />}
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
