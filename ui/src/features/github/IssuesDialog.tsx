import { useMutation, useQuery } from "@tanstack/react-query";
import { type KeyboardEvent, useId, useRef, useState } from "react";
import { call } from "../../bridge/call";
import { Button } from "../../components/Button";
import { Dialog } from "../../components/Dialog";
import { Loading } from "../../components/Empty";
import { isComposing } from "../../components/keyboard";
import { Option, optionAfterKey } from "../../components/Option";
import { Select } from "../../components/Select";
import { ShownText } from "../../components/ShownText";
import { TextField } from "../../components/TextField";
import type { Mode, Project } from "../../generated/api";
import { t } from "../../messages";
import { github } from "../../messages/lazy";
import { useNewThread } from "../../state/choices";
import { closeDialog } from "../../state/dialogs";
import { fixFor } from "../../state/fixes";
import { useModel } from "../../state/models";
import { useModeOffers } from "../../state/modes";
import { setPreferences, usePreferences } from "../../state/preferences";
import { GitHubError } from "./GitHubError";
import { type IssueChoice, issueChoices } from "./issueChoices";
import { startFromIssue } from "./startFromIssue";
import "./github.css";

const words = github.issues;
const SHOWN_LABELS = 3;

/** A plan has its own button, and other people's text gets no Full mode from here. */
const isOffered = (mode: Mode) => mode !== "plan" && mode !== "full";

export default function IssuesDialog({ project: { id: project, name } }: { project: Project }) {
  const id = useId();
  const field = useRef<HTMLInputElement>(null);
  const [typed, setTyped] = useState("");
  /** It is kept by name, so a list that arrives late does not change what would start. */
  const [picked, setPicked] = useState<string>();
  const [mode, setMode] = useState<Mode>(() => [useNewThread.getState().mode].find(isOffered) ?? "ask");
  const worktree = usePreferences((preferences) => preferences.newWorktree);
  const model = useModel(null);
  const modes = useModeOffers(project)
    .filter((offer) => isOffered(offer.mode))
    .map((offer) => ({ value: offer.mode, label: t.composer.mode[offer.mode], hint: offer.hint }));
  const issues = useQuery({
    queryKey: ["github", "issues", project],
    queryFn: () => call("list_issues", { project }),
    gcTime: 0,
  });
  const choices = issueChoices(issues.data ?? [], typed);
  const active = Math.max(
    choices.findIndex(({ issue }) => issue === picked),
    typed.trim() ? 0 : -1,
  );
  const chosen = choices[active];
  const { mutate, isPending, error, reset } = useMutation({
    mutationFn: (wanted: { issue: string; mode: Mode }) => startFromIssue(project, wanted.issue, wanted.mode),
  });
  const start = (as: Mode) => chosen && !isPending && mutate({ issue: chosen.issue, mode: as });
  const fix = error && fixFor(error, model);

  function moveByArrow(event: KeyboardEvent) {
    const next = optionAfterKey(event.key, event.key === "ArrowUp" ? Math.max(active, 0) : active, choices.length);
    if (next === undefined || isComposing(event.nativeEvent)) return;
    event.preventDefault();
    setPicked(choices[next]?.issue);
  }

  return (
    <Dialog
      title={<ShownText text={words.title(name)} />}
      size="medium"
      initialFocus={field}
      onClose={() => isPending || closeDialog()}
    >
      <div className="dialog-body issues">
        <TextField
          ref={field}
          label={words.field}
          placeholder={words.placeholder}
          role="combobox"
          aria-expanded={choices.length > 0}
          aria-controls={id}
          aria-activedescendant={chosen && `${id}-${active}`}
          value={typed}
          onChange={(text) => {
            setTyped(text);
            setPicked(undefined);
          }}
          onKeyDown={moveByArrow}
          onEnter={() => start(mode)}
        />
        <div className="issue-list">
          {issues.error && !issues.isFetching && (
            <GitHubError project={project} error={issues.error} onRetry={issues.refetch} />
          )}
          <div id={id} role="listbox" aria-label={words.list}>
            {choices.map((choice, at) => (
              <Option
                key={choice.issue}
                id={`${id}-${at}`}
                active={at === active}
                onActivate={() => {}}
                onChoose={() => setPicked(choice.issue)}
              >
                <Issue choice={choice} />
              </Option>
            ))}
          </div>
          {issues.isFetching && !issues.data && <Loading text={words.loading} />}
          {issues.data && choices.length === 0 && (
            <p className="empty dim">{issues.data.length > 0 ? words.noMatch : words.none}</p>
          )}
        </div>
      </div>
      <div className="dialog-foot">
        {error && (
          <GitHubError project={project} error={error} onToken={reset}>
            {fix && <Button onClick={fix.open}>{fix.label}</Button>}
          </GitHubError>
        )}
        <div className="beside">
          <Select label={words.mode} options={modes} value={mode} onChange={setMode} />
          <label className="beside">
            <input
              type="checkbox"
              checked={worktree}
              onChange={({ target }) => setPreferences({ newWorktree: target.checked })}
            />
            {words.worktree}
          </label>
          <span className="spacer dim small" role="status">
            {isPending && words.starting}
          </span>
          <div className="beside">
            <Button disabled={!chosen || isPending} onClick={() => start("plan")}>
              {words.plan}
            </Button>
            <Button look="primary" disabled={!chosen || isPending} onClick={() => start(mode)}>
              {words.start}
            </Button>
          </div>
        </div>
      </div>
    </Dialog>
  );
}

function Issue({ choice: { title, row } }: { choice: IssueChoice }) {
  return (
    <>
      {row && <span className="issue-number dim">{github.number(row.number)}</span>}{" "}
      <span className="spacer truncate">
        <ShownText text={title} />
      </span>
      {row?.labels.slice(0, SHOWN_LABELS).map((label) => (
        <span key={label} className="tag issue-extra">
          <ShownText text={label} />
        </span>
      ))}
      {row && (
        <span className="dim small issue-extra">
          <ShownText text={row.author} />
        </span>
      )}
    </>
  );
}
