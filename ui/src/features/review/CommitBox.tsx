import { Sparkles } from "lucide-react";
import { useMemo, useState } from "react";
import { Button, IconButton } from "../../components/Button";
import { GrowingTextarea } from "../../components/GrowingTextarea";
import { isEnter } from "../../components/keyboard";
import { ShownText } from "../../components/ShownText";
import type { DraftSlot, Place } from "../../generated/api";
import { t } from "../../messages";
import { commit, setAmending, suggestMessage, useCommitPlan } from "../../state/commits";
import { flushDraft, setDraft, useDraft } from "../../state/drafts";
import { useGitState } from "../../state/git";
import type { Changes } from "../../state/review";
import { ReceiptBadge } from "../receipts/ReceiptBadge";

interface Props {
  place: Place;
  changes: Changes;
  /** It commits what is staged, and not the ticked files. */
  staged: boolean;
}

export function CommitBox({ place, changes: { files, omittedFiles, branch, version }, staged }: Props) {
  const { workspace } = place;
  const slot = useMemo<DraftSlot>(() => ({ type: "commit", workspace }), [workspace]);
  const draft = useDraft(slot);
  const { excluded, amend, suggesting, progress } = useCommitPlan(workspace);
  const [refused, setRefused] = useState(false);
  const git = useGitState(workspace);
  const { head, upstream } = git?.type === "repository" ? git : { head: null, upstream: null };
  const amending = amend !== null && amend === head?.id;

  if (files.length === 0 && !amending) {
    return (
      head && (
        <Button look="quiet" onClick={() => setAmending(workspace, head, true)}>
          {t.review.amendLast}
        </Button>
      )
    );
  }

  const chosen = staged ? files : files.filter(({ id }) => !excluded.has(id));
  const named = staged ? [] : chosen.map(({ id, version }) => ({ id, version }));
  const lacking =
    chosen.length === 0 && !amending ? t.review.needsFiles : draft.text.trim() === "" ? t.review.needsMessage : null;
  const hint =
    (refused && lacking) ||
    (draft.error && t.composer.draftNotSaved(draft.error.message)) ||
    (amending && upstream?.ahead === 0 && t.review.amendPushed);
  const selection = staged
    ? t.review.stagedFiles(files.length + omittedFiles)
    : t.review.selection(chosen.length, files.length);
  const pending = progress.type === "pending";

  function submit() {
    setRefused(lacking !== null);
    if (!lacking && !pending)
      void commit(place, { files: named, staged: staged ? version : null, amend: amending ? amend : null });
  }

  return (
    <div className="commit-box" data-part>
      <div className="commit-message">
        <GrowingTextarea
          className="spacer"
          data-entry
          aria-label={t.review.message}
          placeholder={suggesting ? t.review.suggesting : t.review.message}
          value={draft.text}
          onChange={(event) => setDraft(slot, event.target.value)}
          onBlur={() => flushDraft(slot)}
          onKeyDown={(event) => {
            if (!(event.ctrlKey || event.metaKey) || !isEnter(event.nativeEvent)) return;
            event.preventDefault();
            submit();
          }}
        />
        <IconButton
          icon={Sparkles}
          label={t.review.suggest}
          aria-busy={suggesting}
          disabled={suggesting || chosen.length === 0}
          onClick={() =>
            suggestMessage(
              place,
              named.map(({ id }) => id),
            )
          }
        />
      </div>
      {hint && (
        <p className="commit-hint small" role="alert">
          <ShownText text={hint} />
        </p>
      )}
      <div className="commit-bar small">
        <span className="spacer dim truncate">
          <ShownText text={branch ? t.review.selectionOn(selection, branch) : selection} />
        </span>
        {head && (
          <label className="commit-amend dim" title={t.review.amendLast}>
            <input
              type="checkbox"
              checked={amending}
              onChange={(event) => setAmending(workspace, head, event.target.checked)}
            />
            {t.review.amend}
          </label>
        )}
        <ReceiptBadge place={place} />
        <Button look={lacking ? "plain" : "primary"} disabled={pending} onClick={submit}>
          {amending ? t.review.amendCommit : t.review.commit}
        </Button>
      </div>
    </div>
  );
}
