import { useId } from "react";
import { positioned } from "../../components/positioned";
import { ShownText } from "../../components/ShownText";
import type { Direction } from "../../generated/api";
import { t } from "../../messages";
import { spellOut } from "../../text/spans";
import { ItemDetails } from "./ItemDetails";
import { Prose } from "./Prose";

interface Props {
  directions: Direction[];
  chosen: number;
  onChoose: (direction: number) => void;
}

/** Every direction's trade-offs side by side, and the items of the chosen one. */
export function Directions({ directions, chosen, onChoose }: Props) {
  const name = useId();
  const direction = directions[chosen];
  return (
    <>
      <fieldset className="plan-choices" aria-label={t.plans.directions}>
        {positioned(directions).map(([position, { title, tradeoffs, items }]) => (
          <div key={position} className="plan-choice" data-chosen={directions.length > 1 && position === chosen}>
            <label>
              <input
                type="radio"
                name={name}
                aria-label={spellOut(title)}
                checked={position === chosen}
                onChange={() => onChoose(position)}
              />
              <strong className="spacer">
                <ShownText text={title} />
              </strong>
              <span className="dim small">{t.plans.items(items.length)}</span>
            </label>
            {tradeoffs.length > 0 && (
              <ul className="plan-points dim" aria-label={t.plans.tradeoffs}>
                {positioned(tradeoffs).map(([at, tradeoff]) => (
                  <li key={at}>
                    <ShownText text={tradeoff} />
                  </li>
                ))}
              </ul>
            )}
          </div>
        ))}
      </fieldset>
      {direction && (
        <section className="plan-section" aria-label={t.plans.itemList}>
          <h3>{t.plans.itemList}</h3>
          <Prose text={direction.approach} />
          <ol className="rows">
            {positioned(direction.items).map(([position, item]) => (
              <li key={item.id} className="plan-row">
                <div className="plan-row-head">
                  <span className="plan-number">{position + 1}</span>
                  <h4 className="spacer">
                    <ShownText text={item.title} />
                  </h4>
                </div>
                <ItemDetails item={item} among={direction.items} />
              </li>
            ))}
          </ol>
        </section>
      )}
    </>
  );
}
