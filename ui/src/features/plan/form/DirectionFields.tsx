import { Plus, Trash2 } from "lucide-react";
import { useRef, useState } from "react";
import { Button, IconButton } from "../../../components/Button";
import { FormField } from "../../../components/FormField";
import { t } from "../../../messages";
import { type DirectionDraft, MOST, newItem, withoutItem } from "./draft";
import { ListField, LongField } from "./Fields";
import { ItemFields } from "./ItemFields";

interface Props {
  position: number;
  direction: DirectionDraft;
  onChange: (direction: DirectionDraft) => void;
  /** Unset for the only one. */
  onRemove: (() => void) | undefined;
}

export function DirectionFields({ position, direction, onChange, onRemove }: Props) {
  const words = t.plans.form;
  const { title, approach, tradeoffs, items } = direction;
  const change = (part: Partial<DirectionDraft>) => onChange({ ...direction, ...part });
  const adder = useRef<HTMLButtonElement>(null);
  const [added, setAdded] = useState<number>();

  function add() {
    const item = newItem(items);
    setAdded(item.key);
    change({ items: [...items, item] });
  }

  return (
    <fieldset className="plan-section plan-direction" aria-label={words.direction(position)}>
      <div className="beside">
        <h3 className="spacer">{words.direction(position)}</h3>
        {onRemove && <IconButton icon={Trash2} label={words.removeDirection(position)} onClick={onRemove} />}
      </div>
      <FormField label={words.directionTitle} value={title} onChange={(text) => change({ title: text })} />
      <LongField label={words.approach} value={approach} onChange={(text) => change({ approach: text })} />
      <ListField list="tradeoffs" texts={tradeoffs} onChange={(texts) => change({ tradeoffs: texts })} />
      <ol className="rows">
        {items.map((item, at) => (
          <ItemFields
            key={item.key}
            position={at + 1}
            of={items.length}
            item={item}
            isNew={item.key === added}
            onChange={(next) => change({ items: items.with(at, next) })}
            onMove={(step) => change({ items: items.toSpliced(at, 1).toSpliced(at + step, 0, item) })}
            onRemove={() => {
              change({ items: withoutItem(items, item) });
              adder.current?.focus();
            }}
          />
        ))}
      </ol>
      <Button ref={adder} className="plan-add" disabled={items.length >= MOST.items} onClick={add}>
        <Plus />
        {words.addItem}
      </Button>
    </fieldset>
  );
}
