import { Segmented } from "../../components/Segmented";
import { t } from "../../messages";
import { setPreferences, usePreferences } from "../../state/preferences";

interface Props {
  /** How many the branch has of its own. */
  commits: number;
  /** The message that an empty field stands for. */
  usual: string;
  message: string;
  onMessage: (message: string) => void;
}

export function MergeOptions({ commits, usual, message, onMessage }: Props) {
  const words = t.merging.dialog;
  const keepCommits = usePreferences((preferences) => preferences.keepCommits);
  return (
    <>
      <div className="dialog-section">
        <h3>{words.history}</h3>
        <Segmented
          label={words.history}
          options={words.histories}
          value={keepCommits ? "keep" : "squash"}
          onChange={(history) => setPreferences({ keepCommits: history === "keep" })}
        />
        <p className="dim small">{keepCommits ? words.keepHint(commits) : words.squashHint}</p>
      </div>
      <div className="dialog-section">
        <h3>{words.message}</h3>
        <textarea
          className="field"
          aria-label={words.message}
          placeholder={usual}
          value={message}
          onChange={(event) => onMessage(event.target.value)}
        />
      </div>
    </>
  );
}
