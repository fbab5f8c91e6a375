import { useId, useState } from "react";
import { Button } from "../../../components/Button";
import { FormField, FormProblem } from "../../../components/FormField";
import { ErrorNotice } from "../../../components/Notice";
import { Select, type SelectOption } from "../../../components/Select";
import type { Measure } from "../../../generated/api";
import { t } from "../../../messages";
import { schedules } from "../../../messages/lazy";
import { useModeOffers } from "../../../state/modes";
import { useOverview } from "../../../state/overview";
import { useCommand } from "../../../state/queries";
import { ModelFields } from "../ModelFields";
import { changeDraft, type Draft, inputOf, setDraft } from "./draft";
import { WhenFields } from "./WhenFields";

const words = schedules.form;
const MEASURES = Object.entries(t.budgets.measure).map(([value, label]) => ({ value: value as Measure, label }));

export function ScheduleForm({ draft, zone, paused }: { draft: Draft; zone: string; paused: boolean }) {
  const id = useId();
  const { projects, threads } = useOverview();
  const { mutateAsync, isPending, error } = useCommand("save_schedule");
  const [tried, setTried] = useState(false);
  const input = inputOf(draft);
  const modes = useModeOffers(draft.project)
    .filter(({ mode }) => mode !== "full")
    .map(({ mode, hint }) => ({ value: mode, label: t.composer.mode[mode], hint }));
  const wakeable = threads
    .filter((row) => row.project === draft.project && (!row.archived || row.id === draft.thread))
    .map((row) => ({ value: row.id, label: row.title }));

  function save() {
    setTried(true);
    if ("problem" in input || isPending) return;
    // The draft goes also if the dialog was closed meanwhile. A failure is shown as `error`.
    mutateAsync(input).then(
      () => setDraft(null),
      () => {},
    );
  }

  return (
    <>
      <div className="dialog-body">
        <div className="start-form">
          <div className="schedule-pair">
            <Choice
              label={words.project}
              options={projects.map((project) => ({ value: project.id, label: project.name }))}
              value={draft.project}
              onChange={(project) => project === draft.project || changeDraft({ project, thread: null })}
            />
            <Choice<string | null>
              label={words.thread}
              options={[{ value: null, label: words.newThread }, ...wakeable]}
              value={draft.thread}
              onChange={(thread) => changeDraft({ thread })}
            />
          </div>
          <div className="form-field">
            <label htmlFor={id}>{words.message}</label>
            <textarea
              id={id}
              className="field schedule-message"
              // biome-ignore lint/a11y/noAutofocus: the button that opened the form has gone
              autoFocus
              value={draft.text}
              onChange={(event) => changeDraft({ text: event.target.value })}
            />
          </div>
          <WhenFields draft={draft} zone={zone} />
          <div className="schedule-pair">
            <div className="dialog-section">
              <ModelFields models={[draft.model]} several={false} onChange={([model = ""]) => changeDraft({ model })} />
              <p className="dim small">{words.modelHint}</p>
            </div>
            <Choice label={words.mode} options={modes} value={draft.mode} onChange={(mode) => changeDraft({ mode })} />
          </div>
          <div className="schedule-pair schedule-budget">
            <FormField
              label={words.budget}
              required
              value={draft.limit}
              onChange={(limit) => changeDraft({ limit })}
              onEnter={save}
            />
            <Choice
              label={words.measure}
              options={MEASURES}
              value={draft.measure}
              onChange={(measure) => changeDraft({ measure })}
            />
          </div>
          {draft.thread === null && (
            <label className="beside">
              <input
                type="checkbox"
                checked={draft.worktree}
                onChange={({ target }) => changeDraft({ worktree: target.checked })}
              />
              {words.worktree}
            </label>
          )}
        </div>
      </div>
      <div className="dialog-foot">
        {error && <ErrorNotice error={error} />}
        {tried && "problem" in input && <FormProblem text={input.problem} />}
        <div className="beside">
          <p className="spacer dim small">{paused ? words.unpauses : schedules.onlyWhileRunning}</p>
          <Button disabled={isPending} onClick={() => setDraft(null)}>
            {t.common.cancel}
          </Button>
          <Button look="primary" aria-disabled={isPending} onClick={save}>
            {words.save}
          </Button>
        </div>
      </div>
    </>
  );
}

interface ChoiceProps<Value> {
  label: string;
  options: SelectOption<Value>[];
  value: Value;
  onChange: (value: Value) => void;
}

function Choice<Value extends string | null>(select: ChoiceProps<Value>) {
  return (
    <div className="form-field">
      <span>{select.label}</span>
      <Select {...select} />
    </div>
  );
}
