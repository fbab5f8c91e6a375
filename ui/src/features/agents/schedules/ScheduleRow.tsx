import { Pause, Pencil, Play, Trash2 } from "lucide-react";
import { useState } from "react";
import { IconButton } from "../../../components/Button";
import { ConfirmDialog } from "../../../components/ConfirmDialog";
import { Link } from "../../../components/Link";
import { ErrorNotice } from "../../../components/Notice";
import { ShownText } from "../../../components/ShownText";
import { useNow } from "../../../components/useNow";
import type { Firing, Schedule } from "../../../generated/api";
import { t } from "../../../messages";
import { schedules as words } from "../../../messages/lazy";
import { closeDialog } from "../../../state/dialogs";
import { useOverview, useProjectName } from "../../../state/overview";
import { useCommand } from "../../../state/queries";
import { openHit } from "../../../state/search";
import { roughAmount } from "../../../text/amounts";
import { spellOut } from "../../../text/spans";
import { draftOf, setDraft } from "./draft";
import { timeIn } from "./times";

const NAMED_CHARACTERS = 60;

export function ScheduleRow({ schedule, zone }: { schedule: Schedule; zone: string }) {
  const { id, text, when, repeats, mode, budget, paused, nextAt, last } = schedule;
  const [removing, setRemoving] = useState(false);
  const pause = useCommand("pause_schedule");
  const remove = useCommand("remove_schedule");
  const now = useNow();
  const woken = useOverview(({ threads }) => threads.find((row) => row.id === schedule.thread)?.title);
  const facts = [
    repeats ? (words.presets[when] ?? words.cron(when)) : words.once(when),
    useProjectName(schedule.project),
    woken && words.wakes(woken),
    t.composer.mode[mode],
    words.budgetOf(roughAmount(budget.measure, budget.limit), words.budgetUnit[budget.measure]),
  ];
  const next = nextAt === null ? words.finished : nextAt < now ? words.due : words.next(timeIn(zone, nextAt));
  const named = (action: string) => ({
    title: action,
    label: words.on(action, spellOut(text).slice(0, NAMED_CHARACTERS)),
  });

  return (
    <li className="schedule">
      <div className="schedule-facts">
        <p className="schedule-text">
          <ShownText text={text} />
        </p>
        <p className="dim small">
          <ShownText text={facts.filter(Boolean).join(" · ")} />
        </p>
        <p className="schedule-times small">
          {paused ? (
            <span className="tag" data-tone="warning">
              {words.paused}
            </span>
          ) : (
            <span>{next}</span>
          )}
          {last && <LastFiring firing={last} zone={zone} />}
        </p>
      </div>
      <div className="schedule-actions">
        <IconButton
          icon={paused ? Play : Pause}
          {...named(paused ? words.resume : words.pause)}
          onClick={() => pause.isPending || pause.mutate({ schedule: id, paused: !paused })}
        />
        <IconButton icon={Pencil} {...named(words.edit)} onClick={() => setDraft(draftOf(schedule, zone))} />
        <IconButton icon={Trash2} {...named(words.remove)} onClick={() => setRemoving(true)} />
      </div>
      {last?.error && <ErrorNotice error={last.error} />}
      {pause.error && <ErrorNotice error={pause.error} />}
      {removing && (
        <ConfirmDialog
          title={words.removeTitle}
          confirm={words.remove}
          busy={remove.isPending}
          onConfirm={() => remove.mutate({ schedule: id }, { onSuccess: () => setRemoving(false) })}
          onClose={() => setRemoving(false)}
        >
          <p className="schedule-text">
            <ShownText text={text} />
          </p>
          <p className="dim">{words.removeHint}</p>
          {remove.error && <ErrorNotice error={remove.error} />}
        </ConfirmDialog>
      )}
    </li>
  );
}

function LastFiring({ firing: { at, thread, error }, zone }: { firing: Firing; zone: string }) {
  return (
    <>
      <span className="dim">{words.last(timeIn(zone, at))}</span>
      {thread && (
        <Link
          onOpen={() => {
            closeDialog();
            void openHit({ thread, item: null });
          }}
        >
          {words.openThread}
        </Link>
      )}
      {!thread && !error && <span className="dim">{words.noThreadYet}</span>}
    </>
  );
}
