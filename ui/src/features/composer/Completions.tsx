import { File, Folder } from "lucide-react";
import { Fragments } from "../../components/Fragments";
import { Option } from "../../components/Option";
import { positioned } from "../../components/positioned";
import { ShownText } from "../../components/ShownText";
import type { ApiError, PathMatch } from "../../generated/api";
import { t } from "../../messages";
import type { SlashCommand } from "./useSlashCommands";

export type Suggestion = PathMatch | SlashCommand;

interface Props {
  id: string;
  suggestions: Suggestion[];
  active: number;
  /** Set when the list is of files. */
  files: { looking: boolean; error: ApiError | null } | undefined;
  onActivate: (position: number) => void;
  onChoose: (suggestion: Suggestion) => void;
}

export function Completions({ id, suggestions, active, files, onActivate, onChoose }: Props) {
  const nothing = files?.error?.message ?? (files?.looking ? t.completion.looking : t.completion.noFiles);
  return (
    <div className="completions-place">
      {/* biome-ignore lint/a11y/noStaticElementInteractions: a press on its scroll bar must leave the focus in the box */}
      <div className="completions" onMouseDown={(event) => event.preventDefault()}>
        <div id={id} role="listbox" aria-label={files ? t.completion.files : t.completion.commands}>
          {positioned(suggestions).map(([position, suggestion]) => (
            <Option
              key={position}
              id={`${id}-${position}`}
              active={position === active}
              onActivate={() => onActivate(position)}
              onChoose={() => onChoose(suggestion)}
            >
              {"name" in suggestion ? <CommandLine command={suggestion} /> : <PathLine match={suggestion} />}
            </Option>
          ))}
        </div>
        {files && (
          <p className="dim small" role="status">
            <ShownText text={suggestions.length > 0 ? t.completion.filesHint : nothing} />
          </p>
        )}
      </div>
    </div>
  );
}

function CommandLine({ command: { name, argument, hint } }: { command: SlashCommand }) {
  return (
    <>
      <code className="completion-command">
        /{name}{" "}
        <span className="dim">
          <ShownText text={argument} />
        </span>
      </code>{" "}
      <span className="dim small truncate">
        <ShownText text={hint} />
      </span>
    </>
  );
}

function PathLine({ match: { path } }: { match: PathMatch }) {
  return (
    <>
      {path.at(-1)?.text.endsWith("/") ? <Folder /> : <File />}
      <span className="completion-path mono truncate">
        <bdi>
          <Fragments fragments={path} />
        </bdi>
      </span>
    </>
  );
}
