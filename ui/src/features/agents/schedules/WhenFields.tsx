import { useQuery } from "@tanstack/react-query";
import { call } from "../../../bridge/call";
import { FormField } from "../../../components/FormField";
import { Segmented } from "../../../components/Segmented";
import { Select } from "../../../components/Select";
import { ShownText } from "../../../components/ShownText";
import { useDebounced } from "../../../components/useDebounced";
import { schedules } from "../../../messages/lazy";
import { changeDraft, type Draft, whenOf } from "./draft";
import { timeIn } from "./times";

const words = schedules.form;
const PRESETS = Object.entries(schedules.presets).map(([value, label]) => ({ value, label }));
const PREVIEW_AFTER_MS = 250;

export function WhenFields({ draft, zone }: { draft: Draft; zone: string }) {
  const when = useDebounced(whenOf(draft), PREVIEW_AFTER_MS);
  const { data: times, error } = useQuery({
    queryKey: ["schedulePreview", when],
    queryFn: () => call("preview_schedule", { when }),
    enabled: when !== "",
    gcTime: 0,
  });
  const isPreset = PRESETS.some(({ value }) => value === draft.cron);
  const problem = error ? [error.message, error.hint].filter(Boolean).join(" ") : times?.length === 0 && words.never;
  const next =
    times &&
    words.nextTimes(
      times.map((at) => timeIn(zone, at)),
      zone,
    );

  return (
    <div className="dialog-section">
      <div className="schedule-pair">
        <div className="form-field">
          <span>{words.when}</span>
          <Segmented
            label={words.when}
            options={words.kinds}
            value={draft.kind}
            onChange={(kind) => changeDraft({ kind })}
          />
          {draft.kind === "repeating" && (
            <Select
              label={words.preset}
              options={isPreset ? PRESETS : [...PRESETS, { value: draft.cron, label: words.custom }]}
              value={draft.cron}
              onChange={(cron) => changeDraft({ cron })}
            />
          )}
        </div>
        <FormField
          className="mono"
          autoCapitalize="off"
          aria-invalid={Boolean(problem)}
          {...(draft.kind === "once"
            ? { label: words.time, hint: words.timeHint, value: draft.time, onChange: (time) => changeDraft({ time }) }
            : {
                label: words.cron,
                hint: words.cronHint,
                value: draft.cron,
                onChange: (cron) => changeDraft({ cron }),
              })}
        />
      </div>
      <p className={`schedule-preview small ${problem ? "form-problem" : ""}`} role="status">
        <ShownText text={problem || next || ""} />
      </p>
    </div>
  );
}
