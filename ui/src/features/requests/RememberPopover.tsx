import { useState } from "react";
import { Button } from "../../components/Button";
import { FormProblem } from "../../components/FormField";
import { PopoverPopup } from "../../components/PopoverPopup";
import { positioned } from "../../components/positioned";
import { Scroller } from "../../components/Scroller";
import { Segmented } from "../../components/Segmented";
import { RevealInvisible, ShownText } from "../../components/ShownText";
import { TextField } from "../../components/TextField";
import type { Answer, GrantScope, Shown } from "../../generated/api";
import { t } from "../../messages";
import { parseAmount } from "../../text/amounts";

type Time = keyof typeof t.remember.time;

const MINUTES: Record<Time, number | null> = { always: null, quarter: 15, hour: 60, day: 24 * 60, week: 7 * 24 * 60 };
const MOST_USES = 1_000_000;

interface Props {
  rules: Shown[];
  anchor: HTMLElement;
  onAnswer: (answer: Answer) => void;
  onClose: () => void;
}

export default function RememberPopover({ rules, anchor, onAnswer, onClose }: Props) {
  const [scope, setScope] = useState<GrantScope>("thread");
  const [time, setTime] = useState<Time>("always");
  const [typedUses, setTypedUses] = useState("");
  const uses = parseAmount("turns", typedUses, { most: MOST_USES });
  const invalid = "problem" in uses;

  function save() {
    if (!invalid) onAnswer({ type: "remember", scope, minutes: MINUTES[time], uses: uses.value, registries: false });
  }

  return (
    <PopoverPopup label={t.remember.open} className="remember" anchor={anchor} align="start" onClose={onClose}>
      <h2>{t.remember.rules(rules.length)}</h2>
      <Scroller className="request-subject" label={t.remember.rules(rules.length)}>
        <RevealInvisible value={true}>
          <ul className="mono">
            {positioned(rules).map(([position, rule]) => (
              <li key={position}>
                <ShownText text={rule} />
              </li>
            ))}
          </ul>
        </RevealInvisible>
      </Scroller>
      <div className="remember-row">
        <span>{t.remember.scopeField}</span>
        <Segmented label={t.remember.scopeField} options={t.remember.scope} value={scope} onChange={setScope} />
      </div>
      <div className="remember-row">
        <span>{t.remember.timeField}</span>
        <Segmented label={t.remember.timeField} options={t.remember.time} value={time} onChange={setTime} />
      </div>
      <div className="remember-row">
        <span>{t.remember.usesField}</span>
        <TextField
          label={t.remember.usesField}
          placeholder={t.remember.usesPlaceholder}
          inputMode="numeric"
          aria-invalid={invalid}
          value={typedUses}
          onChange={setTypedUses}
          onEnter={save}
        />
        <span className="dim small">{t.remember.usesHint}</span>
      </div>
      <FormProblem text={invalid ? t.remember.usesProblem(MOST_USES) : undefined} />
      <footer>
        <span className="spacer dim small">{t.remember.revocable}</span>
        <Button look="primary" disabled={invalid} onClick={save}>
          {t.remember.confirm}
        </Button>
      </footer>
    </PopoverPopup>
  );
}
