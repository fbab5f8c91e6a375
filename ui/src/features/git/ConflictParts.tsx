import { useId } from "react";
import { positioned } from "../../components/positioned";
import { Scroller } from "../../components/Scroller";
import { ShownText } from "../../components/ShownText";
import type { ConflictChoice, ConflictPart, Shown } from "../../generated/api";
import { t } from "../../messages";

const CHOICES = Object.keys(t.conflict.choice) as ConflictChoice[];

export function disputedPositions(parts: ConflictPart[]): number[] {
  return parts.flatMap(({ type }, position) => (type === "disputed" ? [position] : []));
}

interface Props {
  parts: ConflictPart[];
  /** By the position of their part. */
  choices: Record<number, ConflictChoice>;
  onChoose: (position: number, choice: ConflictChoice) => void;
}

/** The file from top to bottom, with the two sides of each conflict beside each other. */
export function ConflictParts({ parts, choices, onChoose }: Props) {
  const disputed = disputedPositions(parts);
  return (
    <Scroller className="conflict-parts" label={t.conflict.list}>
      {positioned(parts).map(([position, part]) =>
        part.type === "agreed" ? (
          <Agreed key={position} lines={part.lines} omitted={part.omitted} />
        ) : (
          <Disputed
            key={position}
            label={t.conflict.part(disputed.indexOf(position) + 1, disputed.length)}
            part={part}
            choice={choices[position]}
            onChoose={(choice) => onChoose(position, choice)}
          />
        ),
      )}
    </Scroller>
  );
}

/** What is left out lies in the middle of the lines. */
function Agreed({ lines, omitted }: { lines: Shown[]; omitted: number }) {
  const cut = omitted > 0 ? Math.ceil(lines.length / 2) : lines.length;
  return (
    <div className="conflict-agreed dim">
      <Lines lines={lines.slice(0, cut)} />
      {omitted > 0 && (
        <>
          <p className="tag">{t.conflict.omitted(omitted)}</p>
          <Lines lines={lines.slice(cut)} />
        </>
      )}
    </div>
  );
}

interface DisputedProps {
  label: string;
  part: Extract<ConflictPart, { type: "disputed" }>;
  choice: ConflictChoice | undefined;
  onChoose: (choice: ConflictChoice) => void;
}

function Disputed({ label, part, choice, onChoose }: DisputedProps) {
  const name = useId();
  return (
    <fieldset className="conflict-disputed" aria-label={label}>
      <div className="conflict-choices">
        <h3 className="spacer">{label}</h3>
        {CHOICES.map((one) => (
          <label key={one} className="beside">
            <input type="radio" name={name} checked={choice === one} onChange={() => onChoose(one)} />
            {t.conflict.choice[one]}
          </label>
        ))}
      </div>
      {(["ours", "theirs"] as const).map((side) => (
        <div key={side} className="conflict-side" data-taken={choice && (choice === side || choice === "both")}>
          <p className="truncate dim small">
            <ShownText text={t.common.choice(t.conflict.side[side], part[`${side}Label`])} />
          </p>
          {part[side].length > 0 ? <Lines lines={part[side]} /> : <p className="dim small">{t.conflict.noLines}</p>}
        </div>
      ))}
    </fieldset>
  );
}

function Lines({ lines }: { lines: Shown[] }) {
  return (
    <pre className="exact">
      <ShownText text={lines.join("\n")} />
    </pre>
  );
}
