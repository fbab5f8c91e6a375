import { CalendarClock, Plus } from "lucide-react";
import { Button } from "../../../components/Button";
import { Dialog } from "../../../components/Dialog";
import { Empty, Failed, Loading } from "../../../components/Empty";
import { ShownText } from "../../../components/ShownText";
import type { Project } from "../../../generated/api";
import { t } from "../../../messages";
import { schedules as words } from "../../../messages/lazy";
import { closeDialog } from "../../../state/dialogs";
import { useLatest } from "../../../state/latest";
import { newDraft, setDraft, useDraft } from "./draft";
import { ScheduleForm } from "./ScheduleForm";
import { ScheduleRow } from "./ScheduleRow";
import "../start.css";
import "./schedules.css";

export default function SchedulesDialog({ current }: { current: Project }) {
  const { update, error, retry } = useLatest("watch_schedules", null);
  const draft = useDraft();
  const title = draft ? (draft.schedule ? words.editing : words.add) : words.title;

  return (
    <Dialog title={title} size="medium" onClose={closeDialog}>
      {error && <Failed title={words.failed} error={error} onRetry={retry} />}
      {!error && !update && <Loading />}
      {update && draft && (
        <ScheduleForm
          draft={draft}
          zone={update.zone}
          paused={update.schedules.some(({ id, paused }) => paused && id === draft.schedule)}
        />
      )}
      {update && !draft && (
        <>
          <div className="dialog-body">
            {update.schedules.length === 0 ? (
              <Empty icon={CalendarClock} title={words.empty} hint={words.emptyHint} />
            ) : (
              <ul className="rows" aria-label={words.title}>
                {update.schedules.map((schedule) => (
                  <ScheduleRow key={schedule.id} schedule={schedule} zone={update.zone} />
                ))}
              </ul>
            )}
          </div>
          <div className="dialog-foot">
            <div className="beside">
              <p className="spacer dim small">
                <ShownText text={t.common.sentences([words.onlyWhileRunning, words.zone(update.zone)])} />
              </p>
              <Button look="primary" onClick={() => setDraft(newDraft(current.id, update.zone))}>
                <Plus />
                {words.add}
              </Button>
            </div>
          </div>
        </>
      )}
    </Dialog>
  );
}
