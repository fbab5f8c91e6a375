import { isRemote } from "../../bridge/transport";
import { Segmented } from "../../components/Segmented";
import { Select } from "../../components/Select";
import { ShownText } from "../../components/ShownText";
import { t } from "../../messages";
import { language } from "../../messages/lazy";
import { isOffered } from "../../state/actions";
import { chooseLanguage, LANGUAGES, useLanguageChoice } from "../../state/language";
import { useSetup } from "../../state/models";
import { setPreferences, usePreferences } from "../../state/preferences";
import { ACTIONS, keysOf } from "../../state/shortcuts";
import { USUAL_ZOOM, ZOOMS } from "../../state/zoom";

export function GeneralSettings() {
  const version = useSetup((setup) => setup.version);
  const theme = usePreferences((preferences) => preferences.theme);
  const zoom = usePreferences((preferences) => preferences.zoom);
  return (
    <>
      <section className="settings-theme">
        <h2>{t.settings.theme}</h2>
        <Segmented
          label={t.settings.theme}
          options={t.settings.themes}
          value={theme}
          onChange={(chosen) => setPreferences({ theme: chosen })}
        />
      </section>
      <section className="settings-theme">
        <h2>{language.title}</h2>
        <Segmented label={language.title} options={LANGUAGES} value={useLanguageChoice()} onChange={chooseLanguage} />
      </section>
      {!isRemote() && (
        <section className="settings-theme">
          <h2>{t.settings.zoom}</h2>
          <Select
            label={t.settings.zoom}
            options={ZOOMS.map((step) => ({ value: String(step), label: t.settings.percent(step) }))}
            value={String(zoom ?? USUAL_ZOOM)}
            onChange={(chosen) => setPreferences({ zoom: Number(chosen) })}
          />
        </section>
      )}
      <section className="settings-keys">
        <h2>{t.settings.shortcuts}</h2>
        <dl className="settings-shortcuts">
          {ACTIONS.filter(isOffered).map((action) => (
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
    </>
  );
}
