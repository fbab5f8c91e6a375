import { type KeyboardEvent, useRef } from "react";
import { Button } from "../../components/Button";
import { Dialog } from "../../components/Dialog";
import { FormProblem } from "../../components/FormField";
import { isEnter } from "../../components/keyboard";
import { Segmented } from "../../components/Segmented";
import { Select } from "../../components/Select";
import type { Project, StartAgents } from "../../generated/api";
import { t } from "../../messages";
import { useAccess } from "../../state/access";
import { useNewThread } from "../../state/choices";
import { closeDialog } from "../../state/dialogs";
import { useSetup } from "../../state/models";
import { useOverview } from "../../state/overview";
import { restoreSpans, spellOut } from "../../text/spans";
import { ModeField } from "./ModeField";
import { ModelFields } from "./ModelFields";
import { StartOutcome } from "./StartOutcome";
import { changeForm, problemWith, startAgents, tasksOf, useStartForm } from "./startForm";
import { useWorktreeChoice } from "./useWorktreeChoice";
import { WorktreeFields } from "./WorktreeFields";
import "./start.css";

export default function StartDialog({ current }: { current: Project }) {
  const words = t.agents.start;
  const form = useStartForm();
  const projects = useOverview((overview) => overview.projects);
  const project = (projects.find(({ id }) => id === form.project) ?? current).id;
  const next = useNewThread();
  const access = useAccess(project);
  const defaultModel = useSetup((setup) => setup.defaultModel);
  const choice = useWorktreeChoice(project);
  const box = useRef<HTMLTextAreaElement>(null);

  const contest = form.kind === "contest";
  const usualModel = spellOut(next.model ?? access.data?.model ?? defaultModel ?? "");
  const typedModels = form.models ?? (contest ? [usualModel, ""] : [usualModel]);
  // Full mode that was confirmed for one new thread does not carry over.
  const mode = form.mode ?? (next.mode === "full" ? "ask" : next.mode);
  const input: StartAgents = {
    project,
    tasks: tasksOf(form),
    models: (contest ? typedModels : typedModels.slice(0, 1))
      .map((model) => restoreSpans(model.trim()))
      .filter(Boolean),
    effort: null,
    mode,
    confirmed: mode === "full",
    worktree: choice.worktree ?? null,
  };
  const known = choice.worktree !== undefined && !access.isPending;
  const problem = known && input.tasks.length > 0 ? problemWith(input) : undefined;
  const starting = form.outcome?.type === "starting";
  const ready = known && input.tasks.length > 0 && !problem && !starting;

  function startByKey(event: KeyboardEvent) {
    if (ready && isEnter(event.nativeEvent) && (event.ctrlKey || event.metaKey)) void startAgents(input);
  }

  return (
    <Dialog title={words.title} size="medium" initialFocus={box} onClose={closeDialog}>
      <div className="dialog-body">
        <fieldset className="start-form" disabled={starting}>
          <div className="start-pair">
            <Segmented
              label={words.kind}
              options={words.kinds}
              value={form.kind}
              onChange={(kind) => changeForm({ kind })}
            />
            <Select
              label={words.project}
              options={projects.map(({ id, name, missing }) => ({
                value: id,
                label: name,
                hint: missing ? t.sidebar.missing : undefined,
                disabled: missing,
              }))}
              value={project}
              onChange={(chosen) => changeForm({ project: chosen })}
            />
          </div>
          <div className="form-field">
            <label htmlFor="start-tasks">{contest ? words.task : words.tasks}</label>
            <textarea
              ref={box}
              id="start-tasks"
              className="field"
              aria-describedby="start-tasks-hint"
              placeholder={contest ? undefined : words.tasksPlaceholder}
              value={form.text}
              onChange={(event) => changeForm({ text: event.target.value })}
              onKeyDown={startByKey}
            />
            <p id="start-tasks-hint" className="dim small">
              {contest ? words.taskHint : words.tasksHint}
            </p>
          </div>
          <div className="start-pair">
            <ModelFields models={typedModels} several={contest} onChange={(models) => changeForm({ models })} />
            <ModeField project={project} mode={mode} onChange={(chosen) => changeForm({ mode: chosen })} />
          </div>
          <WorktreeFields project={project} choice={choice} required={contest} />
        </fieldset>
      </div>
      <div className="dialog-foot">
        <StartOutcome model={input.models[0] ?? ""} />
        <div className="beside">
          <div className="spacer dim small" role="status">
            {starting ? words.starting : <FormProblem text={problem} />}
          </div>
          <Button onClick={closeDialog}>{starting ? t.common.close : t.common.cancel}</Button>
          <Button look="primary" disabled={!ready} onClick={() => startAgents(input)}>
            {words.confirm(input.tasks.length * input.models.length)}
          </Button>
        </div>
      </div>
    </Dialog>
  );
}
