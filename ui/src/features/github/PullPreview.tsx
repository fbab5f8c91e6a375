import { useId } from "react";
import { FormField } from "../../components/FormField";
import { Notice } from "../../components/Notice";
import { Scroller } from "../../components/Scroller";
import { ShownText } from "../../components/ShownText";
import type { PullDraft } from "../../generated/api";
import { github } from "../../messages/lazy";
import { shortHash } from "../../text/commits";

const words = github.open;

export interface PullText {
  title: string;
  body: string;
}

interface Props {
  preview: PullDraft;
  text: PullText;
  locked: boolean;
  onChange: (change: Partial<PullText>) => void;
}

/** All that would be sent. */
export function PullPreview({ preview, text, locked, onChange }: Props) {
  const { repository, head, base, existing, receipt, commits, secrets } = preview;
  const id = useId();
  return (
    <>
      {secrets.length > 0 && <Notice tone="error" text={words.secrets} hint={secrets.join("\n")} />}
      {existing !== null && <Notice tone="note" text={words.replaces} />}
      <dl className="pull-route">
        <dt className="dim">{words.repository}</dt>
        <dd className="mono">
          <ShownText text={repository} />
        </dd>
        <dt className="dim">{words.branches}</dt>
        <dd>
          <code>
            <ShownText text={head} />
          </code>{" "}
          <span className="dim">{words.into}</span>{" "}
          <code>
            <ShownText text={base} />
          </code>
        </dd>
      </dl>
      <div className="form-field">
        <h3>{words.commits(commits.length)}</h3>
        {commits.length > 0 && (
          <Scroller className="pull-box" label={words.commits(commits.length)}>
            {commits.map((commit) => (
              <p key={commit.id} className="truncate">
                <code className="dim">{shortHash(commit.id)}</code> <ShownText text={commit.subject} />
              </p>
            ))}
          </Scroller>
        )}
      </div>
      <FormField
        label={words.titleField}
        readOnly={locked}
        value={text.title}
        onChange={(title) => onChange({ title })}
      />
      <div className="form-field">
        <label htmlFor={id}>{words.body}</label>
        <textarea
          id={id}
          className="field"
          rows={6}
          readOnly={locked}
          value={text.body}
          onChange={({ target }) => onChange({ body: target.value })}
        />
      </div>
      <div className="form-field">
        <h3>{words.receipt}</h3>
        <Scroller className="pull-box" label={words.receipt}>
          <pre className="pull-text">
            <ShownText text={receipt} />
          </pre>
        </Scroller>
        <p className="dim small">{words.receiptHint}</p>
      </div>
    </>
  );
}
