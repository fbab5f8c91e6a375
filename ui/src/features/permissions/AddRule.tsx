import { useId, useState } from "react";
import { Button } from "../../components/Button";
import { ErrorNotice } from "../../components/Notice";
import { Segmented } from "../../components/Segmented";
import { Select } from "../../components/Select";
import { TextField } from "../../components/TextField";
import type { ProjectId, RuleKind } from "../../generated/api";
import { t } from "../../messages";
import { useAccessCommand } from "../../state/access";
import { restoreSpans } from "../../text/spans";

const KINDS = Object.keys(t.permissions.kind) as RuleKind[];
const NARROWING: RuleKind[] = ["ask", "deny"];

/** With `locked`, only a rule that narrows can be added. */
export function AddRule({ project, locked }: { project: ProjectId | null; locked: boolean }) {
  const id = useId();
  const [chosen, setChosen] = useState<RuleKind>("allow");
  const [text, setText] = useState("");
  const [scope, setScope] = useState<keyof typeof t.permissions.scope>("project");
  const { mutate, isPending, error, reset } = useAccessCommand("add_rule");

  const barred = (kind: RuleKind) => locked && !NARROWING.includes(kind);
  const kind = barred(chosen) ? "deny" : chosen;
  const { hint, example } = t.permissions.kind[kind];
  const empty = text.trim() === "";
  const options = KINDS.map((value) => {
    const { name, hint } = t.permissions.kind[value];
    return { value, label: name, hint, disabled: barred(value) };
  });

  function add() {
    if (empty || isPending) return;
    const rule = { project: scope === "project" ? project : null, kind, text: restoreSpans(text.trim()) };
    mutate(rule, { onSuccess: () => setText("") });
  }

  return (
    <section className="add-rule">
      <div className="beside">
        <h2 className="spacer">{t.permissions.addTitle}</h2>
        {project && (
          <Segmented label={t.permissions.scopeField} options={t.permissions.scope} value={scope} onChange={setScope} />
        )}
      </div>
      <div className="beside">
        <Select
          label={t.permissions.kindField}
          options={options}
          value={kind}
          onChange={(next) => {
            setChosen(next);
            reset();
          }}
        />
        <TextField
          className="mono"
          label={t.permissions.ruleField}
          aria-describedby={id}
          aria-invalid={error !== null}
          value={text}
          onChange={(next) => {
            setText(next);
            reset();
          }}
          onEnter={add}
        />
        <Button aria-disabled={empty} onClick={add}>
          {t.permissions.add}
        </Button>
      </div>
      <p id={id} className="dim small">
        {t.common.sentences([hint, t.permissions.example])} <code>{example}</code>
      </p>
      {error && <ErrorNotice error={error} />}
    </section>
  );
}
