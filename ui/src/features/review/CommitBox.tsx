import { useMemo, useState } from "react";
import { Button } from "../../components/Button";
import { GrowingTextarea } from "../../components/GrowingTextarea";
import { isEnter } from "../../components/keyboard";
import { ShownText } from "../../components/ShownText";
import type { ChangedFile, DraftSlot, Shown, WorkspaceId } from "../../generated/api";
import { t } from "../../messages";
import { commit, useCommitPlan } from "../../state/commits";
import { flushDraft, setDraft, useDraft } from "../../state/drafts";

interface Props {
  workspace: WorkspaceId;
  files: ChangedFile[];
  branch: Shown | null;
}

export function CommitBox({ workspace, files, branch }: Props) {
  const slot = useMemo<DraftSlot>(() => ({ type: "commit", workspace }), [workspace]);
  const draft = useDraft(slot);
  const { excluded, progress } = useCommitPlan(workspace);
  const [refused, setRefused] = useState(false);

  const chosen = files.filter(({ id }) => !excluded.has(id));
  const lacking = chosen.length === 0 ? t.review.needsFiles : draft.text.trim() === "" ? t.review.needsMessage : null;
  const hint = (refused && lacking) || (draft.error && t.composer.draftNotSaved(draft.error.message));
  const selection = t.review.selection(chosen.length, files.length);
  const pending = progress.type === "pending";

  function submit() {
    setRefused(lacking !== null);
    if (!lacking && !pending) void commit(workspace, chosen);
  }

  return (
    <div className="commit-box">
      <GrowingTextarea
        aria-label={t.review.message}
        placeholder={t.review.message}
        value={draft.text}
        onChange={(event) => setDraft(slot, event.target.value)}
        onBlur={() => flushDraft(slot)}
        onKeyDown={(event) => {
          if (!(event.ctrlKey || event.metaKey) || !isEnter(event.nativeEvent)) return;
          event.preventDefault();
          submit();
        }}
      />
      <div className="commit-bar small">
        {hint ? (
          <span className="spacer commit-hint" role="alert">
            <ShownText text={hint} />
          </span>
        ) : (
          <span className="spacer dim truncate">
            <ShownText text={branch ? t.review.selectionOn(selection, branch) : selection} />
          </span>
        )}
        <Button look={lacking ? "plain" : "primary"} disabled={pending} onClick={submit}>
          {t.review.commit}
        </Button>
      </div>
    </div>
  );
}
