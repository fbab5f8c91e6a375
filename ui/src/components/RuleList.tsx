import type { RuleId, RuleRow } from "../generated/api";
import { t } from "../messages";
import { describeLimits, describeSource } from "../text/rules";
import { spellOut } from "../text/spans";
import { Button } from "./Button";
import { RevealInvisible, ShownText } from "./ShownText";
import { useNow } from "./useNow";
import "./rule-list.css";

const TONES: Partial<Record<RuleRow["kind"], string>> = { allow: "accent", ask: "warning", deny: "danger" };

interface Props {
  label: string;
  rules: RuleRow[];
  onRevoke: (rule: RuleId) => void;
}

export function RuleList({ label, rules, onRevoke }: Props) {
  const now = useNow(10_000);
  return (
    <ul className="rows rule-list" aria-label={label}>
      {rules.map((rule) => (
        <li key={rule.id} className="beside" data-in-force={rule.inForce}>
          <span className="rule-kind">
            <span className="tag" data-tone={rule.inForce ? TONES[rule.kind] : undefined}>
              {t.permissions.kind[rule.kind].name}
            </span>
          </span>
          <div className="spacer">
            <code className="exact">
              <RevealInvisible value={true}>
                <ShownText text={rule.text} />
              </RevealInvisible>
            </code>
            <p className="dim small">
              <ShownText text={[describeSource(rule.source), ...describeLimits(rule, now)].join(" · ")} />
            </p>
          </div>
          {!rule.inForce && (
            <span className="tag" title={t.permissions.setAsideHint}>
              {t.permissions.setAside}
            </span>
          )}
          {rule.revocable && (
            <Button
              look="quiet"
              aria-label={t.permissions.revokeOne(spellOut(rule.text))}
              // The next row moves under the pointer, and would take the second click of a double click.
              onClick={({ detail }) => detail < 2 && onRevoke(rule.id)}
            >
              {t.permissions.revoke}
            </Button>
          )}
        </li>
      ))}
    </ul>
  );
}
