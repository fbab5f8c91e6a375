import { Proofs } from "../../../components/Proofs";
import { positioned } from "../../../components/positioned";
import { ShownText } from "../../../components/ShownText";
import { useNow } from "../../../components/useNow";
import type { FindingStep } from "../../../generated/api";
import { t } from "../../../messages";
import { openItem } from "../../../state/search";
import { ago } from "../../../text/quantities";

export function FindingHistory({ history }: { history: FindingStep[] }) {
  const words = t.findings;
  const now = useNow();
  return (
    <ol className="finding-history" aria-label={words.history}>
      {positioned(history).map(([position, { state, by, reason, evidence, at }]) => (
        <li key={position}>
          <p className="dim small">
            {words.step(position === 0 ? words.reported : words.state[state], words.by[by])} · {ago(now - at)}
          </p>
          {reason && (
            <p>
              <ShownText text={reason} />
            </p>
          )}
          {evidence.length > 0 && <Proofs proofs={evidence} onOpen={openItem} />}
        </li>
      ))}
    </ol>
  );
}
