import { ChevronDown, Gauge } from "lucide-react";
import { memo, type ReactNode, useState } from "react";
import { lazy, Suspense } from "../../components/lazy";
import { Menu } from "../../components/Menu";
import { ShownText } from "../../components/ShownText";
import type { ProjectId, ThreadId, ThreadStatus } from "../../generated/api";
import { t } from "../../messages";
import { changeEffort, changeModel, useNewThread } from "../../state/choices";
import { splitModel, useModel, useModelInfo } from "../../state/models";
import { chooseMode, useMode } from "../../state/modes";
import { agentName, isAgentModel } from "../../text/otherAgents";
import { spellOut } from "../../text/spans";

const ModeItems = lazy(() => import("./ModeItems"));
const ModelItems = lazy(() => import("./ModelItems"));
const EffortItems = lazy(() => import("./EffortItems"));
const OtherModelDialog = lazy(() => import("./OtherModelDialog"));

interface Props {
  project: ProjectId;
  thread: ThreadId | null;
  status: ThreadStatus | null;
  protection: ReactNode;
}

/** The mode, the model and its effort, of the open thread or of the next new one. */
export const Choices = memo(function Choices({ project, thread, status, protection }: Props) {
  const next = useNewThread();
  const model = useModel(status);
  const info = useModelInfo(model);
  const [typingModel, setTypingModel] = useState(false);

  const mode = useMode(status);
  const effort = status ? status.effort : next.effort;
  const effortName = effort ? t.composer.effort[effort] : t.composer.effortDefault;
  const setModel = (chosen: string) => changeModel(thread, chosen);

  return (
    <>
      <Menu
        label={t.composer.modeMenu(t.composer.mode[mode])}
        side="top"
        className="composer-choice"
        data-mode={mode}
        items={<ModeItems project={project} mode={mode} onChoose={(chosen) => chooseMode(thread, chosen)} />}
      >
        {t.composer.mode[mode]}
        <ChevronDown />
      </Menu>
      {protection}
      <Menu
        label={t.composer.modelMenu(spellOut(model))}
        title={spellOut(model)}
        side="top"
        className="composer-choice composer-model"
        items={<ModelItems model={model} onChoose={setModel} onOther={() => setTypingModel(true)} />}
      >
        <span className="truncate">
          <ShownText text={agentName(model) ?? splitModel(model).name} />
        </span>
        <ChevronDown />
      </Menu>
      {!isAgentModel(model) && (info.data?.takesEffort ?? info.isError) && (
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
        {typingModel && <OtherModelDialog model={model} onChoose={setModel} onClose={() => setTypingModel(false)} />}
      </Suspense>
    </>
  );
});
