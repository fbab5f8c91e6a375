import { X } from "lucide-react";
import { create } from "zustand";
import { isRemote } from "../../bridge/transport";
import { Button, IconButton } from "../../components/Button";
import { ErrorNotice, Notice } from "../../components/Notice";
import type { Project, ProjectId, Version } from "../../generated/api";
import { t } from "../../messages";
import { refreshAccess, useAccess } from "../../state/access";
import { openDialog } from "../../state/dialogs";
import { focusComposer } from "../../state/focus";

/** A notice that was hidden comes back when the settings change, and at the next start. */
const useHidden = create<Record<ProjectId, Version>>(() => ({}));

/** Settings of the project that cannot be read, or that wait for the user's trust. */
export function AccessNotices({ project }: { project: Project }) {
  const { data: access, error } = useAccess(project.id);
  const hidden = useHidden((versions) => versions[project.id]);

  // A missing folder has a notice of its own.
  if (project.missing) return null;
  if (error) {
    return (
      <ErrorNotice error={error}>
        <Button onClick={refreshAccess}>{t.permissions.checkAgain}</Button>
      </ErrorNotice>
    );
  }
  if (!access) return null;
  const { state, version } = access.trust;
  if (state === "notNeeded" || state === "trusted" || version === hidden) return null;

  function hide() {
    useHidden.setState({ [project.id]: version });
    focusComposer();
  }

  return (
    <Notice tone="note" text={t.trust.notice[state]} hint={t.trust.noticeHint}>
      {!isRemote() && <Button onClick={() => openDialog({ type: "trust", project })}>{t.trust.review}</Button>}
      <IconButton icon={X} label={t.trust.hideNotice} onClick={hide} />
    </Notice>
  );
}
