import { Dialog } from "../../components/Dialog";
import { Notice } from "../../components/Notice";
import { Segmented } from "../../components/Segmented";
import { ShownText } from "../../components/ShownText";
import { t } from "../../messages";
import { closeDialog } from "../../state/dialogs";
import { useSetup } from "../../state/models";
import { setPreferences, usePreferences } from "../../state/preferences";
import { ACTIONS, keysOf } from "../../state/shortcuts";
import { ModelSection } from "./ModelSection";
import "./setup.css";

export default function Settings() {
  const { defaultModel, modelFromEnvironment, version } = useSetup();
  const theme = usePreferences((preferences) => preferences.theme);
  return (
    <Dialog title={t.settings.title} size="medium" onClose={closeDialog}>
      <div className="settings">
        <section className="settings-theme">
          <h2>{t.settings.theme}</h2>
          <Segmented
            label={t.settings.theme}
            options={t.settings.themes}
            value={theme}
            onChange={(chosen) => setPreferences({ theme: chosen })}
          />
        </section>
        <section>
          <div>
            <h2>{t.settings.model}</h2>
            <p className="dim">{defaultModel && <ShownText text={t.models.current(defaultModel)} />}</p>
          </div>
          {modelFromEnvironment && <Notice tone="note" text={t.models.fromEnvironment} />}
          <ModelSection />
        </section>
        <section>
          <h2>{t.settings.shortcuts}</h2>
          <dl className="settings-shortcuts">
            {ACTIONS.map((action) => (
              <div key={action}>
                <dt>{t.shortcuts.action[action]}</dt>
                <dd>
                  <kbd className="tag">{keysOf(action)}</kbd>
                </dd>
              </div>
            ))}
          </dl>
        </section>
        <p className="dim small">
          <ShownText text={t.settings.version(version)} />
        </p>
      </div>
    </Dialog>
  );
}
