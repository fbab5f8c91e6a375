import { ArrowDown, ArrowUp, Trash2 } from "lucide-react";
import { useState } from "react";
import { IconButton } from "../../../components/Button";
import { Fold } from "../../../components/Fold";
import { FormField } from "../../../components/FormField";
import { t } from "../../../messages";
import type { ItemDraft } from "./draft";
import { ListField, LongField } from "./Fields";

interface Props {
  position: number;
  of: number;
  item: ItemDraft;
  /** It starts open, with the focus. */
  isNew: boolean;
  onChange: (item: ItemDraft) => void;
  onMove: (step: 1 | -1) => void;
  onRemove: () => void;
}

export function ItemFields({ position, of, item, isNew, onChange, onMove, onRemove }: Props) {
  const words = t.plans.form;
  const [open, setOpen] = useState(isNew);
  const change = (part: Partial<ItemDraft>) => onChange({ ...item, ...part });
  return (
    <li className="plan-item-fields" aria-label={words.item(position)}>
      <div className="plan-line">
        <Fold label={words.editItem(position)} open={open} onChange={setOpen} />
        <span className="plan-number">{position}</span>
        <span className="spacer truncate">{item.title || words.untitled}</span>
        <code className="dim truncate">{item.id}</code>
        <IconButton
          icon={ArrowUp}
          label={words.up(position)}
          aria-disabled={position === 1}
          onClick={() => position > 1 && onMove(-1)}
        />
        <IconButton
          icon={ArrowDown}
          label={words.down(position)}
          aria-disabled={position === of}
          onClick={() => position < of && onMove(1)}
        />
        <IconButton icon={Trash2} label={words.removeItem(position)} disabled={of === 1} onClick={onRemove} />
      </div>
      {open && (
        <div className="plan-section">
          <FormField
            label={words.itemTitle}
            autoFocus={isNew}
            value={item.title}
            onChange={(title) => change({ title })}
          />
          <FormField label={words.id} className="mono" value={item.id} onChange={(id) => change({ id })} />
          <LongField label={words.details} value={item.details} onChange={(details) => change({ details })} />
          <FormField
            label={words.dependsOn}
            hint={words.dependsOnHint}
            className="mono"
            value={item.dependsOn}
            onChange={(dependsOn) => change({ dependsOn })}
          />
          <ListField list="files" texts={item.files} onChange={(files) => change({ files })} />
          <ListField list="acceptance" texts={item.acceptance} onChange={(acceptance) => change({ acceptance })} />
          <ListField list="checks" texts={item.checks} onChange={(checks) => change({ checks })} />
        </div>
      )}
    </li>
  );
}
