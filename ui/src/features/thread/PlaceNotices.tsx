import { isRemote } from "../../bridge/transport";
import { Button } from "../../components/Button";
import { Notice } from "../../components/Notice";
import type { Project, ThreadRow } from "../../generated/api";
import { t } from "../../messages";
import { pickFolder } from "../../state/navigation";
import { restoreThread } from "../../state/threadActions";
import { attempt } from "../../state/toasts";

/** What the user should know about the open project or thread before writing to it. */
export function PlaceNotices({ project, row }: { project: Project; row: ThreadRow | undefined }) {
  return (
    <>
      {project.missing && (
        <Notice tone="warning" text={t.thread.missing(project.name)} hint={t.thread.missingHint}>
          {!isRemote() && (
            <>
              <Button onClick={pickFolder}>{t.sidebar.openFolder}</Button>
              <Button onClick={() => attempt("close_project", { project: project.id })}>
                {t.sidebar.closeProject}
              </Button>
            </>
          )}
        </Notice>
      )}
      {row?.archived && (
        <Notice tone="note" text={t.thread.archived}>
          <Button onClick={() => restoreThread(row.id)}>{t.sidebar.restore}</Button>
        </Notice>
      )}
    </>
  );
}
