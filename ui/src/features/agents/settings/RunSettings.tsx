import { useId } from "react";
import { call } from "../../../bridge/call";
import { Switch } from "../../../components/Switch";
import { t } from "../../../messages";
import { setPreferences, usePreferences } from "../../../state/preferences";
import { readWhole } from "../../../text/amounts";
import { SavedField } from "./SavedField";

const RUNS = { least: 1, most: 256 };

/** What holds for the runs of all projects. */
export function RunSettings({ maxRuns, onSaved }: { maxRuns: number; onSaved: () => Promise<unknown> }) {
  const words = t.agentSettings;
  const id = useId();
  const quiet = usePreferences((preferences) => preferences.notificationsOff);
  return (
    <section>
      <SavedField
        className="max-runs"
        label={words.maxRuns}
        hint={words.maxRunsHint}
        inputMode="numeric"
        saved={String(maxRuns)}
        problemWith={(typed) => (readWhole(typed, RUNS) ? undefined : words.maxRunsRange(RUNS.least, RUNS.most))}
        onSave={(typed) => call("set_max_runs", { limit: Number(typed) }).then(() => onSaved())}
      />
      <div className="beside">
        <div className="spacer">
          <label htmlFor={id}>{words.notifications}</label>
          <p className="dim small">{words.notificationsHint}</p>
        </div>
        <Switch
          id={id}
          label={words.notifications}
          on={!quiet}
          onChange={(on) => setPreferences({ notificationsOff: !on })}
        />
      </div>
    </section>
  );
}
