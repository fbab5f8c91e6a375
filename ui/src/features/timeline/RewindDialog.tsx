import { useMutation, useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { call } from "../../bridge/call";
import { Button } from "../../components/Button";
import { Dialog } from "../../components/Dialog";
import { Failed, Loading } from "../../components/Empty";
import { ErrorNotice, Notice } from "../../components/Notice";
import { Segmented } from "../../components/Segmented";
import { ShownText } from "../../components/ShownText";
import type { RewindRequest } from "../../generated/api";
import { t } from "../../messages";
import { closeDialog, type RewindOffer } from "../../state/dialogs";
import { rewind } from "../../state/rewind";
import { stopThread } from "../../state/threadActions";
import { type Choices, decide, withoutOverwrites } from "./choices";
import { RewindFiles } from "./RewindFiles";
import "./rewind.css";

type Parts = keyof typeof t.rewind.parts;

const SUBJECT_CHARACTERS = 400;

export default function RewindDialog({ offer }: { offer: RewindOffer }) {
  const { place, target, subject } = offer;
  const { thread } = place;
  const hasConversation = offer.conversation && thread !== null;
  const [parts, setParts] = useState<Parts>(hasConversation ? "both" : "files");
  const [choices, setChoices] = useState<Choices>({});
  const request: RewindRequest = { place, target, files: parts !== "conversation", conversation: parts !== "files" };

  const preview = useQuery({
    queryKey: ["rewind", request],
    queryFn: () => call("preview_rewind", request),
    gcTime: 0,
  });
  const { mutate, isPending, error, reset } = useMutation({
    mutationFn: rewind,
    onError: ({ code }) => {
      if (code === "stale" || code === "conflict") reload();
    },
  });

  function reload() {
    setChoices(withoutOverwrites);
    void preview.refetch();
  }

  function changeParts(next: Parts) {
    if (isPending) return;
    reset();
    setChoices(withoutOverwrites);
    setParts(next);
  }

  const shown = preview.isFetching || preview.error ? undefined : preview.data;
  const { keep, overwrite, undecided } = decide(shown?.files ?? [], choices);
  const changesSomething =
    shown && (shown.files.length + shown.omittedFiles > keep.length || shown.droppedMessages !== null);
  const confirm = target.type === "undo" ? t.rewind.confirmUndo : t.rewind.confirm;

  return (
    <Dialog title={t.rewind.title[target.type]} size="medium" onClose={() => isPending || closeDialog()}>
      <div className="dialog-body rewind">
        {subject.trim() !== "" && (
          <blockquote>
            <ShownText text={subject.slice(0, SUBJECT_CHARACTERS)} />
          </blockquote>
        )}
        {hasConversation && (
          <Segmented label={t.rewind.what} options={t.rewind.parts} value={parts} onChange={changeParts} />
        )}
        {preview.isFetching && <Loading text={t.rewind.previewing} />}
        {!preview.isFetching && preview.error && (
          <Failed title={t.rewind.failed} error={preview.error} onRetry={reload} />
        )}
        {shown && hasConversation && (
          <p>
            {shown.droppedMessages === null
              ? t.rewind.conversationStays
              : t.common.sentences([
                  t.rewind.dropped(shown.droppedMessages),
                  target.type === "message" && t.rewind.returns,
                ])}
          </p>
        )}
        {shown && <RewindFiles preview={shown} choices={choices} onChange={setChoices} />}
      </div>
      <div className="dialog-foot">
        {error?.code === "stale" && <Notice tone="warning" text={t.rewind.stale} hint={t.rewind.staleHint} />}
        {error && error.code !== "stale" && (
          <ErrorNotice error={error}>
            {error.code === "busy" && thread && <Button onClick={() => stopThread(thread)}>{t.rewind.stopRun}</Button>}
          </ErrorNotice>
        )}
        <div className="beside">
          <span className="spacer dim small" role="status">
            {isPending ? t.rewind.working : undecided > 0 && t.rewind.undecided(undecided)}
          </span>
          <Button disabled={isPending} onClick={closeDialog}>
            {t.common.cancel}
          </Button>
          <Button
            look="primary"
            disabled={!changesSomething || undecided > 0 || isPending}
            onClick={() =>
              shown && mutate({ request, version: shown.version, keep, overwrite }, { onSuccess: closeDialog })
            }
          >
            {confirm}
          </Button>
        </div>
      </div>
    </Dialog>
  );
}
