import { useId, useState } from "react";
import { Button } from "../../components/Button";
import { ErrorNotice, Notice } from "../../components/Notice";
import { RuleList } from "../../components/RuleList";
import { ShownText } from "../../components/ShownText";
import { TextField } from "../../components/TextField";
import type { Access, Project, ProjectId } from "../../generated/api";
import { t } from "../../messages";
import { useAccessCommand } from "../../state/access";
import { restoreSpans, spellOut } from "../../text/spans";

const KINDS = ["hostPort", "unsandboxed"] as const;

/** The two ways past the sandbox that a project's tests most often need. */
export function Grants({ project, access: { rules, locks } }: { project: Project; access: Access }) {
  const revoke = useAccessCommand("revoke_rule");
  const granted = rules.filter((rule) => KINDS.some((kind) => kind === rule.kind));
  const title = t.sandbox.grants(project.name);
  return (
    <section>
      <div>
        <h2>
          <ShownText text={title} />
        </h2>
        <p className="dim">{t.sandbox.grantsHint}</p>
      </div>
      {granted.length > 0 && (
        <RuleList
          label={spellOut(title)}
          rules={granted}
          onRevoke={(rule) => revoke.mutate({ project: project.id, rule })}
        />
      )}
      {revoke.error && <ErrorNotice error={revoke.error} />}
      {locks.includes("rules") ? (
        <Notice tone="note" text={t.permissions.locked} hint={t.permissions.lock.rules} />
      ) : (
        KINDS.map((kind) => <GrantField key={kind} project={project.id} kind={kind} />)
      )}
    </section>
  );
}

function GrantField({ project, kind }: { project: ProjectId; kind: (typeof KINDS)[number] }) {
  const id = useId();
  const [text, setText] = useState("");
  const { mutate, isPending, error, reset } = useAccessCommand("add_rule");
  const { label, action } = t.sandbox.grant[kind];
  const empty = text.trim() === "";

  function grant() {
    if (!empty && !isPending)
      mutate({ project, kind, text: restoreSpans(text.trim()) }, { onSuccess: () => setText("") });
  }

  return (
    <div className="form-field grant">
      <label htmlFor={id}>{label}</label>
      <div className="beside">
        <TextField
          id={id}
          className="mono"
          label={label}
          placeholder={t.permissions.kind[kind].example}
          aria-invalid={error !== null}
          value={text}
          onChange={(next) => {
            setText(next);
            reset();
          }}
          onEnter={grant}
        />
        <Button aria-disabled={empty} onClick={grant}>
          {action}
        </Button>
      </div>
      {error && <ErrorNotice error={error} />}
    </div>
  );
}
