import { ChevronDown, Gauge } from "lucide-react";
import { lazy, Suspense, useState } from "react";
import { Menu } from "../../components/Menu";
import { ShownText } from "../../components/ShownText";
import type { Mode, ThreadId, ThreadStatus } from "../../generated/api";
import { t } from "../../messages";
import { changeEffort, changeMode, changeModel, useNewThread } from "../../state/choices";
import { splitModel, useModel, useModelInfo } from "../../state/models";
import { spellOut } from "../../text/spans";

const ModeItems = lazy(() => import("./ModeItems"));
const ModelItems = lazy(() => import("./ModelItems"));
const EffortItems = lazy(() => import("./EffortItems"));
const FullModeDialog = lazy(() => import("./FullModeDialog"));
const OtherModelDialog = lazy(() => import("./OtherModelDialog"));

/** The mode, the model and its effort, of the open thread or of the next new one. */
export function Choices({ thread, status }: { thread: ThreadId | null; status: ThreadStatus | null }) {
  const next = useNewThread();
  const model = useModel(status);
  const info = useModelInfo(model);
  const [dialog, setDialog] = useState<"full" | "model" | null>(null);

  const mode = status?.mode ?? next.mode;
  const effort = status ? status.effort : next.effort;
  const effortName = effort ? t.composer.effort[effort] : t.composer.effortDefault;
  const setMode = (chosen: Mode) => changeMode(thread, chosen);
  const setModel = (chosen: string) => changeModel(thread, chosen);
  const chooseMode = (chosen: Mode) => (chosen === "full" && mode !== "full" ? setDialog("full") : setMode(chosen));

  return (
    <>
      <Menu
        label={t.composer.modeMenu(t.composer.mode[mode])}
        side="top"
        className="composer-choice"
        data-mode={mode}
        items={<ModeItems mode={mode} onChoose={chooseMode} />}
      >
        {t.composer.mode[mode]}
        <ChevronDown />
      </Menu>
      <Menu
        label={t.composer.modelMenu(spellOut(model))}
        title={spellOut(model)}
        side="top"
        className="composer-choice composer-model"
        items={<ModelItems model={model} onChoose={setModel} onOther={() => setDialog("model")} />}
      >
        <span className="truncate">
          <ShownText text={splitModel(model).name} />
        </span>
        <ChevronDown />
      </Menu>
      {(info.data?.takesEffort ?? info.isError) && (
        <Menu
          label={t.composer.effortMenu(effortName)}
          title={t.composer.effortMenu(effortName)}
          side="top"
          className="composer-choice"
          items={<EffortItems effort={effort} onChoose={(chosen) => changeEffort(thread, chosen)} />}
        >
          <Gauge />
          {effortName}
          <ChevronDown />
        </Menu>
      )}
      <Suspense>
        {dialog === "full" && <FullModeDialog onConfirm={() => setMode("full")} onClose={() => setDialog(null)} />}
        {dialog === "model" && <OtherModelDialog model={model} onChoose={setModel} onClose={() => setDialog(null)} />}
      </Suspense>
    </>
  );
}
