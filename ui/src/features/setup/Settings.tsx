import { type ReactNode, useId, useState } from "react";
import { Dialog } from "../../components/Dialog";
import { Loading } from "../../components/Empty";
import { Suspense } from "../../components/lazy";
import { Notice } from "../../components/Notice";
import { ShownText } from "../../components/ShownText";
import { panelOf, Tabs } from "../../components/Tabs";
import { t } from "../../messages";
import { closeDialog, openSettings, type SettingsSection } from "../../state/dialogs";
import { useSetup } from "../../state/models";
import { settingsSections } from "../../state/settingsSections";
import { Fallbacks } from "./Fallbacks";
import { GeneralSettings } from "./GeneralSettings";
import { ModelDetailsSection } from "./ModelDetailsSection";
import { ModelSection } from "./ModelSection";
import "./setup.css";
import "./settings.css";

interface Props {
  section: SettingsSection;
  /** The sections that belong to other features. */
  pages: Record<Exclude<SettingsSection, "general" | "providers" | "models">, ReactNode>;
}

/** A section is mounted when it is first shown, and stays, so that it keeps what was typed in it. */
export default function Settings({ section, pages }: Props) {
  const id = useId();
  const [visited, setVisited] = useState([section]);
  if (!visited.includes(section)) setVisited([...visited, section]);

  const tabs = settingsSections().map((one): [SettingsSection, string] => [one, t.settings.sections[one]]);
  const panels: Record<SettingsSection, ReactNode> = {
    general: <GeneralSettings />,
    providers: <Providers />,
    models: (
      <>
        <Fallbacks />
        <ModelDetailsSection />
      </>
    ),
    ...pages,
  };
  return (
    <Dialog title={t.settings.title} size="large" onClose={closeDialog}>
      <div className="settings-layout">
        <div className="settings-tabs">
          <Tabs label={t.settings.title} id={id} tabs={tabs} vertical open={section} onOpen={openSettings} />
        </div>
        {visited.map((one) => (
          <div key={one} className="settings" hidden={one !== section} {...panelOf(id, one)}>
            <Suspense fallback={<Loading />}>{panels[one]}</Suspense>
          </div>
        ))}
      </div>
    </Dialog>
  );
}

function Providers() {
  const { defaultModel, modelFromEnvironment } = useSetup();
  return (
    <section>
      <p className="dim">{defaultModel && <ShownText text={t.models.current(defaultModel)} />}</p>
      {modelFromEnvironment && <Notice tone="note" text={t.models.fromEnvironment} />}
      <ModelSection />
    </section>
  );
}
